package dev.metaplan.dataworks.emulator;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Admits a number of calls in any sliding second. A call that is turned away does not count. */
final class Throttle {
    private static final long WINDOW_NANOS = Duration.ofSeconds(1).toNanos();

    private final int callsPerSecond;
    private final Deque<Long> admitted = new ArrayDeque<>();

    Throttle(int callsPerSecond) {
        this.callsPerSecond = callsPerSecond;
    }

    synchronized boolean admits(long nanoTime) {
        if (callsPerSecond == 0) {
            return true;
        }
        while (!admitted.isEmpty() && nanoTime - admitted.getFirst() >= WINDOW_NANOS) {
            admitted.removeFirst();
        }
        return admitted.size() < callsPerSecond && admitted.add(nanoTime);
    }
}
