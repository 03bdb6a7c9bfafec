package dev.metaplan.dataworks.remote.api;

import static java.util.Objects.requireNonNull;

import com.aliyun.teaopenapi.models.Config;
import com.aliyun.teaopenapi.models.OpenApiRequest;
import com.aliyun.teaopenapi.models.Params;
import com.aliyun.teautil.models.RuntimeOptions;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.secret.Redactor;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Sends calls through the vendor's tea-openapi, which signs them. Only this and the credential chain load the SDK. */
public final class SignedTransport implements Transport {
    private static final String API_VERSION = "2024-05-18";
    private static final int CONNECT_MILLIS = 10_000;
    private static final int READ_MILLIS = 60_000;

    private final com.aliyun.teaopenapi.Client client;
    private final String protocol;
    private final String credentialSource;

    public SignedTransport(Connection connection, Redactor redactor) {
        this.protocol = connection.endpoint().getScheme();
        var config = new Config()
                .setEndpoint(connection.endpoint().getAuthority())
                .setProtocol(protocol)
                .setMaxIdleConns(Client.MOST_IN_FLIGHT);
        if (connection.keys().isPresent()) {
            Connection.Keys keys = connection.keys().get();
            redactor.hide(keys.secret());
            config.setAccessKeyId(keys.id()).setAccessKeySecret(keys.secret());
            this.credentialSource = "settings.xml";
        } else {
            CredentialChain.Found found = CredentialChain.open(redactor);
            config.setCredential(found.client());
            this.credentialSource = found.source();
        }
        connection.proxy().ifPresent(proxy -> {
            redactor.hide(Objects.requireNonNullElse(proxy.getUserInfo(), ""));
            config.setHttpProxy(proxy.toString()).setHttpsProxy(proxy.toString());
        });
        try {
            this.client = new com.aliyun.teaopenapi.Client(config);
        } catch (Exception e) {
            throw new Failure("Cannot set up the DataWorks client: " + redactor.clean(String.valueOf(e.getMessage())));
        }
    }

    /** Where the key came from, in words. */
    public String credentialSource() {
        return credentialSource;
    }

    @Override
    public Reply send(Call call) throws IOException {
        Params params = new Params()
                .setAction(call.action())
                .setVersion(API_VERSION)
                .setProtocol(protocol)
                .setPathname("/")
                .setMethod(call.method())
                .setAuthType("AK")
                .setStyle("RPC")
                .setReqBodyType("formData")
                .setBodyType("string");
        // The SDK would write the date with the digits and the calendar of the user's locale.
        OpenApiRequest request = new OpenApiRequest()
                .setQuery(new HashMap<>(call.query()))
                .setHeaders(Map.of(
                        "x-acs-date",
                        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString()));
        if (!call.body().isEmpty()) {
            request.setBody(new HashMap<String, Object>(call.body()));
        }
        // The SDK's own retry stays off: it could repeat a create. Raw replies keep the status of an HTML error page.
        var options = new RuntimeOptions()
                .setAutoretry(false)
                .setConnectTimeout(CONNECT_MILLIS)
                .setReadTimeout(READ_MILLIS);
        options.returnErrorResponse = true;
        try {
            Map<String, ?> reply = client.callApi(params, request, options);
            return new Reply(
                    ((Number) requireNonNull(reply.get("statusCode"))).intValue(),
                    Objects.toString(reply.get("body"), ""));
        } catch (Exception e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
