package dev.metaplan.dataworks.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GatewayTest extends EmulatorFixture {

    private SignedRequest request() throws Exception {
        return new SignedRequest(emulator, "ListMetaEntityDefs", "PageSize=5");
    }

    @Test
    void recordsASignedRequestAndRefusesItsReplay() throws Exception {
        SignedRequest request = request();
        assertThat(request.outcome()).isEqualTo("200");
        assertThat(request.outcome()).isEqualTo("400 SignatureNonceUsed");
        call("ListCustomAttributes");
        assertThat(emulator.calls())
                .containsExactly(new Call("POST", "ListMetaEntityDefs", Map.of(), Map.of("PageSize", "5")));
        emulator.clearCalls();
        assertThat(emulator.calls()).isEmpty();
    }

    @Test
    void refusesWhatIsWronglySignedOrAddressed() throws Exception {
        assertThat(outcomeWith(request -> request.keyId = "other")).isEqualTo("404 InvalidAccessKeyId.NotFound");
        assertThat(outcomeWith(request -> request.secret = "other")).isEqualTo("400 SignatureDoesNotMatch");
        assertThat(outcomeWith(request -> request.body = "PageSize=6")).isEqualTo("400 ContentSHA256NotMatched");
        assertThat(outcomeWith(request -> request.headers.remove("host"))).isEqualTo("400 IncompleteSignature");
        assertThat(outcomeWith(request -> request.headers.put("x-acs-date", "2020-01-01T00:00:00Z")))
                .isEqualTo("400 InvalidTimeStamp.Expired");
        assertThat(emulator.calls()).isEmpty();
        assertThat(outcomeWith(request -> request.headers.put("x-acs-version", "2020-05-18")))
                .isEqualTo("400 InvalidVersion");
        assertThat(outcomeWith(request -> request.headers.put("x-acs-action", "ListMoods")))
                .isEqualTo("404 InvalidAction.NotFound");
        assertThat(outcomeWith(request -> request.headers.put("x-acs-action", "ListDIJobs")))
                .isEqualTo("400 UnsupportedHTTPMethod");
    }

    @Test
    void requiresAConfiguredSecurityToken() throws Exception {
        restart(SETTINGS.withSecurityToken("token").withRecordCalls(false));
        assertThat(request().outcome()).startsWith("400 InvalidSecurityToken");
        assertThat(outcomeWith(request -> request.headers.put("x-acs-security-token", "token")))
                .isEqualTo("200");
        assertThat(emulator.calls()).isEmpty();
    }

    @Test
    void throttlesOverASlidingSecond() {
        Throttle throttle = new Throttle(2);
        assertThat(Stream.of(0, 600, 900, 1000, 1500, 1600).map(millis -> throttle.admits(millis * 1_000_000L)))
                .containsExactly(true, true, false, true, false, true);
    }

    @Test
    void servesConcurrentCallsAndThrottlesTheExcess() throws Exception {
        restart(SETTINGS.withCallsPerSecond(1).withLatency(Duration.ofMillis(1)));
        List<Callable<String>> calls = new ArrayList<>();
        for (int i = 0; i < 32; i++) {
            calls.add(new SignedRequest(emulator, "CreateDIJob", job())::outcome);
        }
        ExecutorService clients = Executors.newFixedThreadPool(calls.size());
        List<String> outcomes = new ArrayList<>();
        try {
            for (Future<String> outcome : clients.invokeAll(calls)) {
                outcomes.add(outcome.get());
            }
        } finally {
            clients.shutdown();
        }
        assertThat(outcomes).containsOnly("200", "429 Throttling.User");
        assertThat(call("ListDIJobs", "ProjectId=7")
                        .at("/PagingInfo/TotalCount")
                        .asInt())
                .isEqualTo(Collections.frequency(outcomes, "200"));
    }

    @Test
    void startsOnlyDaemonThreads() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        restart(SETTINGS);
        assertThat(request().outcome()).isEqualTo("200");
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .isNotEmpty()
                .allMatch(Thread::isDaemon);
    }

    private String outcomeWith(Consumer<SignedRequest> change) throws Exception {
        SignedRequest request = request();
        change.accept(request);
        return request.outcome();
    }
}
