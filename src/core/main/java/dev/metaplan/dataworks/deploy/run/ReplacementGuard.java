package dev.metaplan.dataworks.deploy.run;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Keeps a fault that refuses every create, such as a missing permission, from deleting a whole kind. Replacements go one
 * at a time until one has worked, and stop for good once two objects are deleted and not back.
 */
final class ReplacementGuard {
    private static final int MOST_MISSING = 2;

    private final Object trial = new Object();
    private final AtomicInteger missing = new AtomicInteger();
    private volatile boolean proven;

    <T> T run(Supplier<T> replacement) {
        synchronized (trial) {
            if (!proven) {
                return replacement.get();
            }
        }
        return replacement.get();
    }

    /** Called once the old object is gone. */
    void created(boolean succeeded) {
        if (succeeded) {
            proven = true;
        } else {
            missing.incrementAndGet();
        }
    }

    Optional<String> objection() {
        return missing.get() < MOST_MISSING
                ? Optional.empty()
                : Optional.of(
                        "Other replacements deleted their objects and could not create them again, so this one is left as it is");
    }
}
