package dev.metaplan.dataworks.deploy.plan;

import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Says how far a long piece of work has come, every few seconds. Thread-safe. */
public final class Progress {
    private static final Duration EVERY = Duration.ofSeconds(10);

    private static final int ENOUGH_TO_ESTIMATE = 20;

    private final Log log;
    private final InstantSource clock;
    private final String verb;
    private final int total;
    private final Instant start;
    private Instant lastWord;
    private int done;

    public Progress(Log log, InstantSource clock, String verb, int total) {
        this.log = log;
        this.clock = clock;
        this.verb = verb;
        this.total = total;
        this.start = clock.instant();
        this.lastWord = start;
    }

    public synchronized void advance() {
        done++;
        Instant now = clock.instant();
        if (done < total && now.isAfter(lastWord.plus(EVERY))) {
            lastWord = now;
            // The first few items bear the whole cost of starting, and say little about the rest.
            Duration left =
                    Duration.between(start, now).multipliedBy(total - done).dividedBy(done);
            log.info(verb + " " + done + " of " + total
                    + (done >= Math.min(ENOUGH_TO_ESTIMATE, total / 100)
                            ? "; about " + Wording.duration(left) + " left"
                            : ""));
        }
    }
}
