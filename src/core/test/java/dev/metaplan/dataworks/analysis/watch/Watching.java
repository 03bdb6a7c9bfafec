package dev.metaplan.dataworks.analysis.watch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.metaplan.dataworks.exchange.report.MarkdownReport;
import dev.metaplan.dataworks.goal.DiffGoal;
import dev.metaplan.dataworks.goal.WatchGoal;
import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Severity;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The watch goal on a thread of its own, with its reports in target/watch. */
final class Watching implements AutoCloseable {
    static final DiffGoal.Options OPTIONS = new DiffGoal.Options("", "", "", MarkdownReport.DEFAULT_LIMIT);

    // Only so that a fault ends the test.
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Playground project;
    private final Thread thread;
    private final List<String> lines = new ArrayList<>();
    private volatile Answer last = new Answer("", "");

    /** What one round printed, and the reports that it left. */
    record Answer(String log, String reports) {}

    Watching(Playground project) {
        this.project = project;
        this.thread = new Thread(new WatchGoal(project.invocation("target/watch", this::note), OPTIONS)::run);
        thread.start();
    }

    private void note(Severity severity, String line) {
        lines.add("[" + severity + "] " + line);
        if (line.contains("Watching for changes")) {
            last = new Answer(String.join("\n", lines), reports(project, "target/watch"));
            lines.clear();
        }
    }

    static String reports(Playground project, String folder) {
        return Stream.of("findings.json", "diff.json", "diff.md")
                .map(name -> project.root().resolve(folder).resolve(name))
                .map(file -> Files.exists(file) ? Playground.io(() -> Files.readString(file)) : "")
                .collect(joining());
    }

    /** The newest answer, once it is the expected one or none is going to be. */
    Answer await(Predicate<Answer> expected) {
        for (long end = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() < end && thread.isAlive(); ) {
            Answer answer = last;
            if (expected.test(answer)) {
                return answer;
            }
            Timing.sleep(Duration.ofMillis(5));
        }
        return last;
    }

    String expect(String text) {
        String log = await(answer -> answer.log().contains(text)).log();
        assertThat(log).contains(text);
        return log;
    }

    @Override
    public void close() {
        thread.interrupt();
        assertThatCode(() -> thread.join(PATIENCE.toMillis())).doesNotThrowAnyException();
        assertThat(thread.isAlive()).isFalse();
    }
}
