package dev.metaplan.dataworks.emulator.integration;

import static dev.metaplan.dataworks.emulator.rpc.Refusal.invalidUnless;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.metaplan.dataworks.emulator.rpc.Json;
import dev.metaplan.dataworks.emulator.rpc.Reading;
import dev.metaplan.dataworks.emulator.rpc.Refusal;
import dev.metaplan.dataworks.emulator.rpc.Shape;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which connection properties each type needs, and which are secret. Other types and keys pass unchecked. */
final class ConnectionKeys {
    private static final String MASK = "******";
    private static final List<String> SECRETS = List.of(
            "password",
            "truststorePassword",
            "keystorePassword",
            "clientPassword",
            "saslPassword",
            "keyPassword",
            "accessKey");

    private static final String URL = "UrlMode";
    private static final String INSTANCE = "InstanceMode";
    private static final String LOGIN = " database username password";
    private static final Map<String, String> DATABASE =
            Map.of(URL, "address" + LOGIN, INSTANCE, "regionId instanceId" + LOGIN);
    private static final Map<String, Map<String, String>> REQUIRED = Map.of(
            "mysql", DATABASE,
            "postgresql", DATABASE,
            "maxcompute", Map.of(URL, "project regionId endpointMode authType"),
            "hologres", Map.of(INSTANCE, "regionId instanceId database authType"),
            "kafka",
                    Map.of(
                            URL,
                            "address version securityProtocol",
                            INSTANCE,
                            "regionId instanceId version securityProtocol"),
            "starrocks",
                    Map.of(URL, "address loadAddress" + LOGIN, INSTANCE, "regionId instanceId instanceType" + LOGIN),
            "oss", Map.of(URL, "endpoint bucket authType"),
            "hdfs", Map.of());
    private static final Shape FORMS = Shape.struct().with(Shape.listOf(Shape.texts("host", "port")), "address");

    private ConnectionKeys() {}

    static void check(String type, String mode, ObjectNode properties) {
        Map<String, String> modes = REQUIRED.get(type);
        if (modes == null) {
            return;
        }
        String keys = modes.get(mode);
        if (keys == null) {
            throw Refusal.invalid("The type " + type + " is not offered in " + mode + ".");
        }
        if (type.equals("oss")) {
            keys += properties.path("authType").asText().equals("Ak") ? " accessId accessKey" : " authIdentity";
        }
        for (String key : keys.split(" ", -1)) {
            invalidUnless(
                    properties.hasNonNull(key)
                            && !Json.text(properties.path(key)).isEmpty(),
                    "ConnectionProperties of " + type + " in " + mode + " needs " + key + ".");
        }
        FORMS.read("ConnectionProperties", properties);
    }

    static String environment(JsonNode properties) {
        return DataSources.ENVIRONMENTS.stream()
                .filter(properties.path("envType").asText()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("ConnectionProperties needs envType, as Dev or Prod."));
    }

    /** The properties as a reply has them. */
    static ObjectNode shown(ObjectNode properties, Set<Reading> readings) {
        ObjectNode shown = properties.deepCopy();
        if (readings.contains(Reading.SECRETS_LEFT_OUT)) {
            shown.remove(SECRETS);
        } else if (!readings.contains(Reading.SECRETS_IN_CLEAR)) {
            SECRETS.stream().filter(shown::has).forEach(key -> shown.put(key, MASK));
        }
        return shown;
    }

    /** The properties as a file may hold them. A secret's key stays, and so does a mask that was sent in its place. */
    static ObjectNode withoutSecrets(ObjectNode properties) {
        ObjectNode stored = properties.deepCopy();
        SECRETS.stream()
                .filter(key -> stored.has(key) && !stored.path(key).asText().equals(MASK))
                .forEach(key -> stored.put(key, "not-stored"));
        return stored;
    }

    /** Whether a client sent back what it had read, and so lost the secret. */
    static boolean holdsMask(JsonNode properties) {
        return SECRETS.stream().anyMatch(key -> properties.path(key).asText().equals(MASK));
    }
}
