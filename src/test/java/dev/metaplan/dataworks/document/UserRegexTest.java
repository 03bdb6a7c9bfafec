package dev.metaplan.dataworks.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.finding.Findings;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

class UserRegexTest {
    private static final List<String> PIECES = List.of(
            "a",
            "b",
            ".",
            "|",
            "*",
            "+",
            "?",
            "{1,2}",
            "(",
            ")",
            "(?:",
            "(?i)",
            "(?<=a|b)",
            "[",
            "]",
            "[^",
            "\\",
            "\\Q",
            "\\E",
            "\\p{L}",
            "^",
            "$",
            "&&",
            "\\1");

    @Test
    void theTimeLimitChangesNoResult() {
        var random = new Random(1);
        int compiled = 0;
        for (int i = 0; i < 30_000; i++) {
            String expression = random.ints(1 + random.nextInt(7), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining());
            Optional<UserRegex> regex = UserRegex.compile(Scalar.of(expression), new Findings());
            if (regex.isEmpty()) {
                assertThatThrownBy(() -> Pattern.compile(expression))
                        .as(expression)
                        .isInstanceOf(PatternSyntaxException.class);
                continue;
            }
            compiled++;
            for (String text : List.of("", "a", "ab", "aa", "A", "|", "*", "(", "=", "a?", "b]")) {
                assertThat(regex.get().matches(text, new Findings()))
                        .as("%s on %s", expression, text)
                        .isEqualTo(Pattern.matches(expression, text));
            }
        }
        assertThat(compiled).isGreaterThan(5000);
    }
}
