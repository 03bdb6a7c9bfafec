package dev.metaplan.dataworks.remote.api;

import java.time.Duration;

/** Spaces calls evenly at the allowed rate. It slows down when the service pushes back, and recovers as calls succeed. */
final class Pacer {
    // Calls that leave evenly do not arrive evenly.
    private static final double MARGIN = 1.03;
    private static final double SLOW_DOWN = 1.25;
    private static final double RECOVERY = 0.97;
    private static final double SLOWEST_NANOS = 2e9;

    private final double fastestNanos;
    private double intervalNanos;
    private long nextSlot = System.nanoTime();
    private long slowedAt = nextSlot;

    Pacer(double callsPerSecond) {
        fastestNanos = MARGIN * 1e9 / callsPerSecond;
        intervalNanos = fastestNanos;
    }

    /** Waits for this call's turn, and returns when that was. */
    long await() {
        long slot = reserve();
        Timing.sleep(Duration.ofNanos(slot - System.nanoTime()));
        return slot;
    }

    private synchronized long reserve() {
        long slot = Math.max(nextSlot, System.nanoTime());
        nextSlot = slot + (long) intervalNanos;
        return slot;
    }

    /** Calls that were already on their way when the pace last dropped do not drop it again. */
    synchronized void pushedBack(long slot) {
        if (slot >= slowedAt) {
            intervalNanos = Math.max(fastestNanos, Math.min(intervalNanos * SLOW_DOWN, SLOWEST_NANOS));
            slowedAt = nextSlot;
        }
    }

    synchronized double intervalNanos() {
        return intervalNanos;
    }

    synchronized void succeeded() {
        intervalNanos = Math.max(fastestNanos, intervalNanos * RECOVERY);
    }
}
