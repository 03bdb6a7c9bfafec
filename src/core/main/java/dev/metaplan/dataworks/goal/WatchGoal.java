package dev.metaplan.dataworks.goal;

import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.remote.git.Checkout;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import dev.metaplan.dataworks.text.source.SourceWatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** {@code watch}: validates and diffs after each save, until it is interrupted. */
public record WatchGoal(Invocation invocation, DiffGoal.Options options) {

    // No file of the source directory changes with a commit, so HEAD is looked at this often.
    private static final Duration LOOK_AT_HEAD = Duration.ofMillis(500);

    public WatchGoal {
        // A mistake in a property cannot be mended by a save.
        Consent.parse(options.allow());
    }

    public void run() {
        try (var watcher = new SourceWatcher()) {
            new Validation(invocation).workingFiles(watcher::files);
            while (!Thread.interrupted()) {
                String head = head();
                check(watcher::files);
                invocation.workspace().endBuild();
                while (!watcher.awaitChange(LOOK_AT_HEAD) && head.equals(head())) {}
            }
        } catch (IOException | UncheckedIOException e) {
            throw new Failure("Cannot watch " + invocation.sources().label() + ": " + e.getMessage() + ".", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void check(Function<SourceDirectory, List<SourceFile>> onDisk) {
        long start = System.nanoTime();
        Log log = invocation.log();
        // The editor task that init writes looks for this line and for the last one.
        log.info("Checking the files ...");
        String verdict = "Passed";
        try {
            new DiffGoal(invocation, options).run(() -> new Validation(invocation).workingFiles(onDisk));
        } catch (Failure e) {
            log.error(Wording.oneLine(String.valueOf(e.getMessage())));
            verdict = "Failed";
        }
        log.info(verdict + " in " + Duration.ofNanos(System.nanoTime() - start).toMillis()
                + " ms. Watching for changes; Ctrl+C stops.");
    }

    /** Empty where there is no commit to be read. The diff says why. */
    private String head() {
        try (Checkout checkout = Checkout.around(invocation.sources()).orElse(null)) {
            return checkout == null ? "" : checkout.headName();
        } catch (Failure e) {
            return "";
        }
    }
}
