package dev.metaplan.dataworks.deploy.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Fault;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits, console changes, faults and crashes in any order end with live equal to the files, and nothing lost. */
@Tag("sampled")
class RandomHistoriesTest {
    private static final int FIRST_SEED = Integer.getInteger("histories.first", 0);
    private static final int HISTORIES = Integer.getInteger("histories", 30);
    private static final int ROUNDS = 3;
    private static final String ALLOW = "delete:**,replace:**,overwrite:**,restart:**";
    private static final List<Fault> FAULTS = List.of(
            new Fault.Refuse(429, "Throttling.User", "Too frequent"),
            new Fault.Refuse(429, "Throttling.Api.Risk", "The quota is spent"),
            new Fault.Refuse(500, "InternalError.System", "Try later"),
            new Fault.Refuse(400, "InvalidParameter", "Not today"),
            new Fault.ErrorAfterApplying(500, "InternalError.System"),
            new Fault.HtmlPage(502, false),
            new Fault.HtmlPage(504, true),
            new Fault.CloseConnection(false),
            new Fault.CloseConnection(true),
            new Fault.SuccessFalse(),
            new Fault.LateVisibility(1),
            new Fault.LateVisibility(2));

    @TempDir
    Path folder;

    @Test
    void eachEndsAsTheFilesSay() {
        List<String> broken = new ArrayList<>();
        try (Emulator emulator = Playground.startEmulator()) {
            for (int seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
                List<String> story = new CopyOnWriteArrayList<>();
                try {
                    live(emulator, seed, story);
                } catch (AssertionError | RuntimeException e) {
                    broken.add("Seed " + seed + ": " + e + (HISTORIES == 1 ? "\n" + String.join("\n", story) : ""));
                }
                emulator.clearCalls();
            }
        }
        assertThat(broken)
                .withFailMessage(
                        "%s%nFor one seed's story: -Dhistories=1 -Dhistories.first=<seed>", String.join("\n", broken))
                .isEmpty();
    }

    private void live(Emulator emulator, int seed, List<String> story) {
        var random = new Random(seed * 0x9E3779B97F4A7C15L);
        var rig = new Rig(emulator, seed, folder);
        if (seed % 5 == 0) {
            rig.distrustPlans();
        }
        var history = new History(random, rig.colleague());
        for (int round = 0; round <= ROUNDS; round++) {
            rig.write(history.files());
            story.add(history.files());
            // Most histories get off to a good start, so that there is something to lose.
            boolean calm = round == 0 && seed % 4 > 0;
            var dice = new Random(random.nextLong());
            emulator.faults(call -> told(
                    story,
                    call,
                    Optional.of(FAULTS.get(dice.nextInt(FAULTS.size())))
                            .filter(fault -> !calm && dice.nextInt(call.isWrite() ? 4 : 40) == 0)));
            boolean deployed = deploy(rig, calm || random.nextBoolean() ? Rig.NEVER : random.nextInt(70), story);
            if (deployed) {
                history.settle();
            }
            if (round < ROUNDS) {
                IntStream.range(0, 5).forEach(any -> history.changeInConsole(deployed));
                IntStream.rangeClosed(0, random.nextInt(4)).forEach(any -> history.edit());
            }
        }
        emulator.faults(call -> told(story, call, Optional.empty()));
        assertThat(Rig.problems(rig.deploy(ALLOW, true))).isEmpty();
        history.checkLive();
        assertThat(rig.plan(false)).as("the ordinary plan").isEmpty();
        assertThat(rig.plan(true)).as("the refreshed plan").isEmpty();
    }

    /** Whether everything was applied. Under faults a deploy may fail. */
    private static boolean deploy(Rig rig, int crash, List<String> story) {
        try {
            Optional<List<String>> problems = rig.deploy(ALLOW, false, crash).map(Rig::problems);
            story.add(problems.map(all -> "Not applied: " + all).orElse("Crashed"));
            return problems.filter(List::isEmpty).isPresent();
        } catch (Failure e) {
            story.add(e.toString());
            return false;
        }
    }

    private static Optional<Fault> told(List<String> story, Call call, Optional<Fault> fault) {
        story.add("  " + call.action() + " " + call.query() + call.body()
                + fault.map(chosen -> " -> " + chosen).orElse(""));
        return fault;
    }
}
