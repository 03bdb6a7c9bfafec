package dev.metaplan.dataworks.text.address;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberedNamesTest {
    @Test
    void shardsAreOnePattern() {
        List<String> names = IntStream.range(0, 512)
                .mapToObj(i -> "db_%d/t_%02d".formatted(i / 64, i % 64))
                .toList();

        assertThat(NumberedNames.compact(names)).containsExactly("db_{0..7}/t_{00..63}");
    }

    /** The patterns are pasted as consent to delete, so one name too many would be a loss. */
    @Test
    void patternsMatchTheirNamesAndNoOther() {
        List<String> numbers = List.of("0", "1", "2", "9", "10", "11", "00", "01", "02", "09", "099", "100");
        List<String> all = numbers.stream()
                .flatMap(first -> numbers.stream()
                        .flatMap(second -> Stream.of("d" + first + "/t_" + second, "d" + first + "/u" + second + "x")))
                .toList();
        for (int seed = 0; seed < 200; seed++) {
            var random = new Random(seed);
            double share = random.nextDouble();
            List<String> names =
                    all.stream().filter(name -> random.nextDouble() < share).toList();
            List<AddressPattern> patterns = NumberedNames.compact(names).stream()
                    .map(AddressPattern::new)
                    .toList();

            assertThat(all.stream().filter(name -> patterns.stream().anyMatch(pattern -> pattern.matches(name))))
                    .as("seed %d", seed)
                    .containsExactlyElementsOf(names);
        }
    }
}
