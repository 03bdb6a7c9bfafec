package dev.metaplan.dataworks.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.text.finding.Failure;
import java.net.URI;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.DefaultMavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.settings.Proxy;
import org.apache.maven.settings.crypto.DefaultSettingsDecrypter;
import org.junit.jupiter.api.Test;

/** Which proxy an endpoint gets. Nothing is connected to. */
class MavenSettingsTest {
    private static final URI ENDPOINT = URI.create("https://dataworks.cn-shanghai.aliyuncs.com");

    @SuppressWarnings("deprecation")
    private static MavenSettings withProxy(String password, String nonProxyHosts) {
        var proxy = new Proxy();
        proxy.setHost("127.0.0.1");
        proxy.setUsername("build");
        proxy.setPassword(password);
        proxy.setNonProxyHosts(nonProxyHosts);
        var session = new MavenSession(
                null, null, new DefaultMavenExecutionRequest().addProxy(proxy), new DefaultMavenExecutionResult());
        return new MavenSettings(session, new DefaultSettingsDecrypter(text -> text));
    }

    @Test
    void anHttpProxyServesHttpsUnlessTheHostIsExempt() {
        assertThat(withProxy("s3cret", "*.example").proxy(ENDPOINT))
                .contains(URI.create("http://build:s3cret@127.0.0.1:8080"));
        assertThat(withProxy("s3cret", "localhost | *.ALIYUNCS.com").proxy(ENDPOINT))
                .isEmpty();
    }

    @Test
    void aPasswordThatTheSdkWouldGarbleIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> withProxy("p@ss:word", "").proxy(ENDPOINT))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("cannot send")
                .hasMessageNotContaining("p@ss");
    }
}
