package dev.metaplan.dataworks.remote.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the user's own git, which has their credentials: with no hooks, no prompts and a time limit. */
public record GitCommand(Path workTree) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
    private static final Pattern VERSION = Pattern.compile("([0-9]{1,3})\\.([0-9]{1,3})");
    private static final List<String> QUIET =
            List.of("git", "-c", "core.hooksPath=/dev/null", "-c", "gc.auto=0", "-c", "maintenance.auto=false");
    private static final Map<String, String> NO_PROMPTS = Map.of(
            "GIT_TERMINAL_PROMPT",
            "0",
            "GCM_INTERACTIVE",
            "never",
            "SSH_ASKPASS",
            "false",
            "SSH_ASKPASS_REQUIRE",
            "force");

    /** How git ended, and what it printed, with credentials in URLs hidden. A timeout has the code -1. */
    public record Result(int exitCode, String output) {
        public boolean succeeded() {
            return exitCode == 0;
        }
    }

    /** Fetching the ledger takes --no-write-fetch-head, and in a partial clone --refetch. */
    public void requireVersion(boolean partialClone) {
        requireVersion(run("version").output(), partialClone);
    }

    static void requireVersion(String printed, boolean partialClone) {
        int least = partialClone ? 36 : 29;
        Matcher version = VERSION.matcher(printed);
        if (version.find()
                && 1000 * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2)) < 2000 + least) {
            throw new Failure(
                    "The ledger needs Git 2." + least + " or later" + (partialClone ? " in a partial clone" : "")
                            + ", and this is " + version.group() + ". Upgrade Git.");
        }
    }

    public Result fetch(String... arguments) {
        return run(Stream.concat(
                        Stream.of(
                                "fetch",
                                "--quiet",
                                "--no-tags",
                                "--no-prune",
                                "--no-recurse-submodules",
                                "--no-write-fetch-head"),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    public Result push(String... arguments) {
        return run(Stream.concat(
                        Stream.of(
                                "push",
                                "--quiet",
                                "--no-verify",
                                "--no-follow-tags",
                                "--no-signed",
                                "--recurse-submodules=no"),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    public Result run(String... arguments) {
        try {
            Path output = Files.createTempFile("dataworks-git", ".txt");
            try {
                return run(output, arguments);
            } finally {
                Files.deleteIfExists(output);
            }
        } catch (IOException e) {
            throw new Failure("Cannot run git, which fetches and pushes the ledger: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted", e);
        }
    }

    private Result run(Path output, String... arguments) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(
                        Stream.concat(QUIET.stream(), Stream.of(arguments)).toList())
                .directory(workTree.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(NO_PROMPTS);
        Process git = builder.start();
        git.getOutputStream().close();
        if (!git.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            git.descendants().forEach(ProcessHandle::destroyForcibly);
            git.destroyForcibly().waitFor();
            return new Result(-1, "git gave no answer within " + Wording.duration(TIME_LIMIT));
        }
        return new Result(
                git.exitValue(),
                SecretText.withoutLogins(
                        new String(Files.readAllBytes(output), UTF_8).strip().replaceAll("\\s+", " ")));
    }
}
