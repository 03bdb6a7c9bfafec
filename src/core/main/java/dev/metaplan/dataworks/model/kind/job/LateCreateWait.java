package dev.metaplan.dataworks.model.kind.job;

import dev.metaplan.dataworks.remote.api.Timing;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Gives what an interrupted run may have created the time to show, since names of jobs and alarms are not unique and a
 * second one would be a duplicate. Once that time has passed for one object, it has for all.
 */
final class LateCreateWait {
    private final Timing timing;
    private volatile boolean over;

    LateCreateWait(Timing timing) {
        this.timing = timing;
    }

    /** Reads until the answer is complete or the time is over. The reader is told the number of its look. */
    <T> T await(IntFunction<T> read, Predicate<T> complete) {
        for (int look = 1; ; look++) {
            boolean last = over || look > Timing.LOOKS;
            T answer = read.apply(look);
            if (complete.test(answer)) {
                return answer;
            } else if (last) {
                over = true;
                return answer;
            }
            timing.backOff(look);
        }
    }
}
