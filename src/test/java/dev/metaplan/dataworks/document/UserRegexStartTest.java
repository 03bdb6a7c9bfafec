package dev.metaplan.dataworks.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.finding.Findings;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A text that lacks an expression's plain start is refused without matching. That must never change an answer. */
class UserRegexStartTest {
    private static final List<String> PIECES = List.of(
            "a", "b", "ab", "_", "*", "?", "+", "{0}", "{0,2}", "|", "(?i)", "(?x) ", "(", ")", ".", "[ab]", "\\Q\\E",
            "\n");
    private static final List<String> TEXTS =
            List.of("", "a", "b", "A", "ab", "aB", "ba", "aab", "abb", "a_", "_", "abab");

    @Test
    void everyAnswerIsJavas() {
        var random = new Random(1);
        int matched = 0;
        for (int i = 0; i < 20_000; i++) {
            String expression = random.ints(1 + random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining());
            Optional<UserRegex> regex = UserRegex.compile(Scalar.of(expression), new Findings());
            for (String text : regex.isPresent() ? TEXTS : List.<String>of()) {
                boolean expected = Pattern.matches(expression, text);
                assertThat(regex.get().matches(text, new Findings()))
                        .as("%s on %s", expression, text)
                        .isEqualTo(expected);
                matched += expected ? 1 : 0;
            }
        }
        assertThat(matched).isGreaterThan(1000);
    }
}
