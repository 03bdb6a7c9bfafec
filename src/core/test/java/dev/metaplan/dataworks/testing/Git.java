package dev.metaplan.dataworks.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the real git, without the settings of whoever runs the tests. */
public record Git(Path directory) {

    public static Git init(Path directory, String... options) {
        Playground.io(() -> Files.createDirectories(directory));
        var git = new Git(directory);
        git.run(Stream.concat(Stream.of("init", "--quiet", "--initial-branch=main"), Stream.of(options))
                .toArray(String[]::new));
        return git;
    }

    /** What git printed. It must succeed. */
    public String run(String... arguments) {
        return run(Map.of(), arguments);
    }

    public String run(Map<String, String> variables, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "git",
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "protocol.file.allow=always",
                "-c",
                "gc.auto=0"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
        builder.environment().putAll(variables);
        return Playground.io(() -> {
            Process git = builder.start();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(git.onExit().join().exitValue())
                    .as("%s: %s", command, output)
                    .isZero();
            return output;
        });
    }

    public void commitAll() {
        run("add", "--all");
        run("commit", "--quiet", "--allow-empty", "--message=Change");
    }

    public String head() {
        return run("rev-parse", "HEAD");
    }
}
