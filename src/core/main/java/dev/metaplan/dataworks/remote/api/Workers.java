package dev.metaplan.dataworks.remote.api;

import dev.metaplan.dataworks.text.finding.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps enough calls in flight to fill the allowed rate. */
public record Workers(int threads) {
    /** Results keep the items' order. After any failure, running out of memory included, no further item is begun. */
    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (Math.min(items.size(), threads) <= 1) {
            return items.stream().map(work).toList();
        }
        var results = new AtomicReferenceArray<R>(items.size());
        var next = new AtomicInteger();
        var failure = new AtomicReference<@Nullable Throwable>();
        List<Thread> started = new ArrayList<>(threads);
        try {
            while (started.size() < Math.min(items.size(), threads)) {
                var thread = new Thread(
                        () -> {
                            for (int i = next.getAndIncrement();
                                    i < items.size() && failure.get() == null;
                                    i = next.getAndIncrement()) {
                                results.set(i, work.apply(items.get(i)));
                            }
                        },
                        "dataworks-worker");
                thread.setUncaughtExceptionHandler((dead, cause) -> failure.compareAndSet(null, cause));
                thread.start();
                started.add(thread);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
        // Everything in flight ends before a failure is passed on, so that no call outlives the run's lock.
        for (int i = 0; i < started.size(); ) {
            try {
                started.get(i).join();
                i++;
            } catch (InterruptedException e) {
                failure.compareAndSet(null, new Failure("Interrupted", e));
            }
        }
        Throwable first = failure.get();
        if (first instanceof Error error) {
            throw error;
        } else if (first != null) {
            throw (RuntimeException) first;
        }
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }
}
