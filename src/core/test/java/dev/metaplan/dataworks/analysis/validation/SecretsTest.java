package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A credential in a file fails the build, and appears in no output. */
class SecretsTest {
    private static final String SECRET = "zq7Vexample9k";
    private static final String SOURCE =
            "kind: DIJob\nname: sync\nsourceDataSourceSettings:\n  - dataSourceProperties:\n      connectionProperties: ";
    private static final String KAFKA =
            "kind: DIJob\nname: sync\njobSettings:\n  channelSettings:\n    destinationChannelSettings:\n      kafkaClientProperties:\n";
    private static final String ALARM =
            "kind: DIJob\nname: sync\nalarmRules:\n  - notificationSettings:\n      notificationReceivers:\n        - receiverType: DingToken\n          receiverValues:\n";

    static Stream<String> files() {
        return Stream.of(
                SOURCE + "{password: @@}",
                SOURCE + "{password:@@}",
                SOURCE + "{username: sync, password:@@}",
                SOURCE + "{password: a,@@}",
                SOURCE + "{password: @@, password: @@}",
                SOURCE + "{password: !@@!a b}",
                SOURCE + "{password: *@@}",
                SOURCE + "{password: \"\\U@@\"}",
                SOURCE + "{password: \"@@}",
                SOURCE + "{password: \"@@\", user: \"${var.none}\"}",
                SOURCE + "'{\"password\": \"@@\"}'",
                SOURCE + "'{\"password\": @@}'",
                SOURCE + "'{\"password\": \"@@\" \"user\": \"a\"}'",
                SOURCE + "\n        password:\n          # rotated\n\n          \"@@",
                SOURCE + "jdbc:mysql://sync:@@@db/shop",
                KAFKA + "        - key: sasl.jaas.config\n          value: \"@@\"",
                KAFKA + "        - value: [@@]\n          key: ssl.key.password",
                ALARM + "            - @@",
                ALARM + "          - \"${secret.A}\"\n          - \"${secret.B}\"\n          - \"@@\" x",
                "{kind: DIJob, name: sync, sourceDataSourceSettings: [{dataSourceName: 'mysql://sync:@@@db', password: @@}]}",
                "{kind: DIJob, name: sync, migrationType: 'https://example.com/send?access_token=@@'}",
                "{kind: DIJob, name: sync, jobSettings: {runtimeSettings: [{name: src.password, value: @@}]}}",
                "{\"kind\": \"DIJob\", \"password\": @@}");
    }

    @ParameterizedTest
    @MethodSource("files")
    void isNeverRepeated(String text, @TempDir Path root) {
        assertFailsWithoutTheSecret(new Playground(root)
                .write(text.startsWith("{\"") ? "job.json" : "job.yaml", text.replace("@@", SECRET)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vars: {dbPassword: @@}",
                "environments: {prod: {region: cn-beijing, endpoint: 'https://me:@@@example.com'}}"
            })
    void isNeverRepeatedFromTheProjectFile(String text, @TempDir Path root) {
        assertFailsWithoutTheSecret(new Playground(root).write("dataworks.yaml", text.replace("@@", SECRET)));
    }

    @ParameterizedTest
    @ValueSource(strings = {SECRET, "$" + SECRET, "<" + SECRET + ">"})
    void aPlaceholderForTheUserDoesNotExcuseALiteralPassword(String password, @TempDir Path root) {
        var project = new Playground(root)
                .write(
                        "job.yaml",
                        KAFKA
                                + "        - key: sasl.jaas.config\n          value: PlainLoginModule required username=\"${secret.USER}\" password=\""
                                + password + "\";");

        assertFailsWithoutTheSecret(project);
        assertThat(project.log()).contains("[literal-secret]");
        assertThat(project.edit("job.yaml", password, "${secret.PASSWORD}").findings())
                .noneMatch(finding -> finding.rule().id().endsWith("secret"));
    }

    @Test
    void aVariableDoesNotLaunderACredential(@TempDir Path root) {
        var project = new Playground(root)
                .write("dataworks.yaml", "vars: {x: " + SECRET + "}")
                .write("job.yaml", SOURCE + "{password: \"${var.x}\"}");
        assertFailsWithoutTheSecret(project);
        assertThat(project.log()).contains("[literal-secret]");
    }

    private static void assertFailsWithoutTheSecret(Playground project) {
        String start = SECRET.substring(0, 6);
        assertThatThrownBy(project.variable("GITHUB_ACTIONS", "true")::validate)
                .isInstanceOf(Failure.class)
                .hasMessageNotContaining(start);
        assertThat(project.log()).contains("::error ").doesNotContain(start);
        assertThat(Sources.children(project.root().resolve("target/dataworks")))
                .isNotEmpty()
                .noneMatch(report -> Sources.read(report).contains(start));
    }

    @Test
    void aPasswordAfterItsChineseWordIsHiddenAndADescriptionIsNot() {
        assertThat(SecretText.masked("测试库，密码：hunter22，勿外传")).isEqualTo("测试库，密码：(hidden)，勿外传");
        assertThat(List.of("密码：MD5加密", "密码: 用户的登录密码，加密存储", "口令：required"))
                .allMatch(text -> SecretText.masked(text).equals(text));
    }
}
