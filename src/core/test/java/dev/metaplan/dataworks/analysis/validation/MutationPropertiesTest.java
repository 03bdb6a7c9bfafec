package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Whatever happens to a file, validation answers with findings that point into the project. */
class MutationPropertiesTest {
    private static final List<List<SourceFile>> PROJECTS = Stream.concat(
                    Stream.of(Sources.example()), RulesTest.fixtures().stream().map(Sources::fixture))
            .toList();
    private static final Pattern WORD = Pattern.compile("[\\w.$*-]+");
    private static final List<String> PIECES = List.of(
            "",
            "null",
            "''",
            "' '",
            "[]",
            "{}",
            "[[]]",
            "[{}]",
            "[null]",
            "{a: b}",
            "[a, b]",
            "true",
            "0",
            "-1",
            "1e999",
            "99999999999999999999",
            "a/b",
            "a:b",
            "'*'",
            "'{}'",
            "'[1]'",
            "'${var.none}'",
            "'${var.'",
            "'${secret.X}'",
            "\"\\ud83d\"",
            "\"\\n\"",
            "😀",
            "\t",
            "\r",
            "\u2028",
            "\n",
            "\n---\n",
            "&a ",
            "*a",
            "<<",
            "!",
            "? ",
            ": ",
            "- ",
            "#",
            "\"",
            "\\",
            "{",
            "]",
            ",",
            "columns",
            "attributes",
            "fileSpec",
            "external",
            "environments",
            "renamedFrom",
            "Regex",
            "ENUM");

    /** Replaces a word, or the rest of its line. */
    record Edit(int place, boolean toEndOfLine, String piece) {
        String applyTo(String text) {
            List<java.util.regex.MatchResult> words =
                    WORD.matcher(text).results().toList();
            if (words.isEmpty()) {
                return piece;
            }
            var word = words.get(place % words.size());
            int end = toEndOfLine ? (text + "\n").indexOf('\n', word.end()) : word.end();
            return text.substring(0, word.start()) + piece + text.substring(end);
        }
    }

    @Provide
    Arbitrary<List<Edit>> edits() {
        return Combinators.combine(anywhere(), Arbitraries.of(false, false, true), Arbitraries.of(PIECES))
                .as(Edit::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    @Provide
    Arbitrary<Integer> anywhere() {
        return Arbitraries.randomValue(random -> random.nextInt(1_000_000));
    }

    @Property(tries = 2000, seed = "20240518", shrinking = ShrinkingMode.OFF)
    void aMutatedFileGivesFindingsAndNeverAnException(
            @ForAll("anywhere") int choice, @ForAll("edits") List<Edit> edits) {
        List<SourceFile> files = new ArrayList<>(PROJECTS.get(choice % PROJECTS.size()));
        int index = choice / PROJECTS.size() % files.size();
        String text = files.get(index).text();
        for (Edit edit : edits) {
            text = edit.applyTo(text);
        }
        files.set(index, SourceFile.of(files.get(index).path(), text));

        List<Finding> findings = Sources.load(files).findings();
        FindingsConsole.print(
                findings, files, (severity, line) -> assertThat(line).doesNotContain("\n", "\r", "Exception"));

        assertThat(findings).as(text).allSatisfy(finding -> {
            assertThat(files).extracting(SourceFile::path).contains(finding.at().file());
            assertThat(Math.min(finding.at().line(), finding.at().column())).isPositive();
            assertThat(finding.hint()).isNotBlank();
        });
    }
}
