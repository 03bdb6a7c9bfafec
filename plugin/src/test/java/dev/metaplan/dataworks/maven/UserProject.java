package dev.metaplan.dataworks.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A project outside this checkout, built by a real Maven process. */
final class UserProject {
    static final String KEY_ID = "fake-key-id";
    static final String KEY_SECRET = "fake-key-secret";

    private static final Path SETTINGS = Path.of("target/it-settings.xml").toAbsolutePath();
    private static final List<String> MAVEN = List.of(
            System.getProperty("it.maven") + "/bin/mvn",
            "--batch-mode",
            "--global-settings",
            SETTINGS.toString(),
            "-Dmaven.repo.local=" + System.getProperty("it.repository"));

    private final Path root;
    private final Map<String, String> variables = new HashMap<>(Map.of(
            "ALIBABA_CLOUD_ACCESS_KEY_ID",
            KEY_ID,
            "ALIBABA_CLOUD_ACCESS_KEY_SECRET",
            KEY_SECRET,
            "ALIBABA_CLOUD_ECS_METADATA_DISABLED",
            "true",
            "JAVA_HOME",
            System.getProperty("java.home"),
            "MAVEN_OPTS",
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "GIT_CONFIG_GLOBAL",
            "/dev/null",
            "LANG",
            "C.UTF-8"));

    /** How a build ended, and all that it printed. */
    record Build(int exitCode, String log) {}

    UserProject(Path root) throws IOException {
        this.root = Files.createDirectories(root);
        Files.writeString(
                SETTINGS,
                Files.readString(Path.of("src/it/settings.xml"))
                        .replace(
                                "@localRepositoryUrl@",
                                Path.of(System.getProperty("it.outerRepository"))
                                        .toUri()
                                        .toString()));
    }

    static String plugin(String goal) {
        return "dev.metaplan:dataworks-maven-plugin:" + System.getProperty("it.version") + ":" + goal;
    }

    /** The POM that the manual shows. */
    UserProject withPom() throws IOException {
        String page = Files.readString(Path.of("../docs/maven.md"));
        return write(
                        "pom.xml",
                        page.substring(page.indexOf("<project"), page.indexOf("</project>"))
                                        .replace("1.0.0-SNAPSHOT", System.getProperty("it.version"))
                                + "</project>")
                .write(".gitignore", "target/\n");
    }

    /** A project file whose one environment, prod, is at this endpoint. */
    UserProject withProd(URI endpoint) {
        return write(
                "src/main/dataworks/dataworks.yaml",
                "environments:\n  prod: {region: cn-shanghai, projectId: 10001, callsPerSecond: 500, endpoint: '"
                        + endpoint + "'}\n");
    }

    /** The example's resources, with a prod at this endpoint. */
    UserProject withExample(URI endpoint, String moreSettings) {
        for (SourceFile file : new Workspace()
                .files(SourceDirectory.of(Path.of("../example-project"), Path.of("src/main/dataworks")))) {
            write(
                    file.path(),
                    file.text()
                            .replace(
                                    "projectId: 10001\n",
                                    "projectId: 10001\n    callsPerSecond: 500\n    endpoint: " + endpoint + "\n"
                                            + moreSettings));
        }
        return this;
    }

    UserProject write(String path, String text) {
        Invocation.write(root.resolve(path), text);
        return this;
    }

    String read(String path) throws IOException {
        return Files.readString(root.resolve(path));
    }

    UserProject edit(String source, String old, String replacement) throws IOException {
        String path = "src/main/dataworks/" + source;
        assertThat(read(path)).contains(old);
        return write(path, read(path).replace(old, replacement));
    }

    UserProject variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    UserProject commit() throws IOException {
        git("init", "--quiet");
        git("add", "--all");
        git("commit", "--quiet", "--message=Change");
        return this;
    }

    String git(String... arguments) throws IOException {
        return run(Stream.concat(
                        Stream.of(
                                "git", "-c", "gc.auto=0", "-c", "user.name=Test", "-c", "user.email=test@example.com"),
                        Stream.of(arguments))
                .toList());
    }

    /** The log of a build that must succeed. */
    String mvn(String... arguments) throws IOException {
        Build build = finish(startMaven(arguments));
        assertThat(build.exitCode()).as(build.log()).isZero();
        return build.log();
    }

    /** The log of a build that must fail. */
    String mvnFails(String... arguments) throws IOException {
        Build build = finish(startMaven(arguments));
        assertThat(build.exitCode()).as(build.log()).isNotZero();
        return build.log();
    }

    Process startMaven(String... arguments) throws IOException {
        return start(Stream.concat(MAVEN.stream(), Stream.of(arguments)));
    }

    /** Runs commands as a user types them. Each must succeed. */
    String shell(String commands) throws IOException {
        String script = "maven=(\"$@\"); mvn() { \"${maven[@]}\" \"$@\"; }\n" + commands;
        return run(Lists.concat(List.of("bash", "-ec", script, "bash"), MAVEN));
    }

    /** Runs another program here. It must succeed. */
    String run(List<String> command) throws IOException {
        Build build = finish(start(command.stream()));
        assertThat(build.exitCode()).as(build.log()).isZero();
        return build.log();
    }

    /** It inherits the PATH alone, so neither real keys nor a CI runner's variables reach it. */
    private Process start(Stream<String> command) throws IOException {
        var builder =
                new ProcessBuilder(command.toList()).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().putAll(variables);
        return builder.start();
    }

    static Build finish(Process process) throws IOException {
        String log = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Build(process.onExit().join().exitValue(), log);
    }

    /** Every report and every commit of the ledger. */
    String everythingWritten() throws IOException {
        return new SourceDirectory(root.resolve("target"), "")
                        .read().stream().map(SourceFile::text).collect(joining())
                + git("log", "--all", "--patch");
    }
}
