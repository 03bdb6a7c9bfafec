package dev.metaplan.dataworks.maven;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each command of the README is run as it is written: by .ci/run if it builds this repository, and otherwise here. */
@Tag("slow")
class ReadmeIT {
    private static final Pattern COMMANDS = Pattern.compile("(?s)```sh\n(.*?)```");

    @TempDir
    Path folder;

    @Test
    void theCommandsLeadToAFirstDeploy() throws IOException {
        List<String> runByCi = Files.readAllLines(Path.of("../.ci/run"));
        String script = commandsOf("README.md").stream()
                .filter(command -> !runByCi.contains(command))
                .collect(joining("\n"))
                .replace("1.0.0-SNAPSHOT", System.getProperty("it.version"));

        assertThat(new UserProject(folder.resolve("clone")).shell(script))
                .containsPattern("Deploy: [1-9]\\d* applied, 0 failed");
    }

    @Test
    void bothLanguagesHaveTheSameCommands() throws IOException {
        assertThat(commandsOf("README.zh-CN.md")).isNotEmpty().isEqualTo(commandsOf("README.md"));
    }

    private static List<String> commandsOf(String page) throws IOException {
        return COMMANDS.matcher(Files.readString(Path.of("..", page)))
                .results()
                .flatMap(block -> block.group(1).lines())
                .map(line -> line.replaceFirst(" +#.*", ""))
                .toList();
    }
}
