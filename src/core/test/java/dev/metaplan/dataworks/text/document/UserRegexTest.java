package dev.metaplan.dataworks.text.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.text.finding.Findings;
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
        assertThat(agreeWithJava(PIECES, 30_000, 7, List.of("", "a", "ab", "aa", "A", "|", "*", "(", "=", "a?", "b]"))
                        .compiled())
                .isGreaterThan(5000);
    }

    @Test
    void refusingATextByItsStartChangesNoResult() {
        List<String> pieces = List.of(
                "a", "b", "ab", "_", "*", "?", "+", "{0}", "{0,2}", "|", "(?i)", "(?x) ", "(", ")", ".", "[ab]",
                "\\Q\\E", "\n");
        List<String> texts = List.of("", "a", "b", "A", "ab", "aB", "ba", "aab", "abb", "a_", "_", "abab");
        assertThat(agreeWithJava(pieces, 20_000, 5, texts).matched()).isGreaterThan(1000);
    }

    private record Tried(int compiled, int matched) {}

    private static Tried agreeWithJava(List<String> pieces, int expressions, int mostPieces, List<String> texts) {
        var random = new Random(1);
        int compiled = 0;
        int matched = 0;
        for (int i = 0; i < expressions; i++) {
            String expression = random.ints(1 + random.nextInt(mostPieces), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            Optional<UserRegex> regex = UserRegex.compile(Scalar.of(expression), new Findings());
            if (regex.isEmpty()) {
                assertThatThrownBy(() -> Pattern.compile(expression))
                        .as(expression)
                        .isInstanceOf(PatternSyntaxException.class);
                continue;
            }
            compiled++;
            for (String text : texts) {
                boolean expected = Pattern.matches(expression, text);
                assertThat(regex.get().matches(text, new Findings()))
                        .as("%s on %s", expression, text)
                        .isEqualTo(expected);
                matched += expected ? 1 : 0;
            }
        }
        return new Tried(compiled, matched);
    }
}
