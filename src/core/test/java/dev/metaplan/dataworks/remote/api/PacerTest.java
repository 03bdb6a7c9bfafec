package dev.metaplan.dataworks.remote.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The gaps between the slots that the pacer hands out. */
class PacerTest {
    private static final double CALLS_PER_SECOND = 2000;
    private static final long ALLOWED_NANOS = (long) (1e9 / CALLS_PER_SECOND);

    @Test
    void slowsDownWhenPushedBackAndRecovers() {
        var pacer = new Pacer(CALLS_PER_SECOND);
        double fastest = pacer.intervalNanos();
        assertThat(fastest).isGreaterThanOrEqualTo(ALLOWED_NANOS);
        long first = pacer.await();
        long second = pacer.await();
        assertThat(second - first).isGreaterThanOrEqualTo(ALLOWED_NANOS);

        pacer.pushedBack(first);
        double slower = pacer.intervalNanos();
        assertThat(slower).isGreaterThan(fastest);
        pacer.pushedBack(second);
        assertThat(pacer.intervalNanos())
                .as("after a call that was already on its way")
                .isEqualTo(slower);
        pacer.pushedBack(pacer.await());
        assertThat(pacer.intervalNanos()).isGreaterThan(slower);

        IntStream.range(0, 100).forEach(call -> pacer.succeeded());
        assertThat(pacer.intervalNanos()).isEqualTo(fastest);
    }
}
