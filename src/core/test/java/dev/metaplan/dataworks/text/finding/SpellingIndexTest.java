package dev.metaplan.dataworks.text.finding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpellingIndexTest {
    @Test
    void itAnswersAsTheSearchOfEveryNameDoes() {
        var random = new Random(7);
        int suggestions = 0;
        for (int round = 0; round < 300; round++) {
            String start = "lake/main/".substring(0, random.nextInt(11));
            Supplier<String> name = () -> start
                    + random.ints(random.nextInt(8), 0, 5)
                            .mapToObj(i -> "abB1_".substring(i, i + 1))
                            .collect(joining());
            List<String> names = Stream.generate(name).limit(random.nextInt(30)).toList();
            var index = new SpellingIndex(names);
            for (String typed : Stream.generate(name).limit(30).toList()) {
                assertThat(index.nearest(typed)).as("%s in %s", typed, names).isEqualTo(Wording.nearest(typed, names));
                suggestions += index.nearest(typed).isPresent() ? 1 : 0;
            }
        }
        assertThat(suggestions).isBetween(1000, 8000);
    }
}
