package dev.metaplan.dataworks.exchange.report;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import dev.metaplan.dataworks.text.source.Lines;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Findings in the build log, as a compiler shows them: the position, the message, the line with a caret, and a hint. */
public final class FindingsConsole {
    private static final int MOST_FINDINGS = 300;
    private static final int WIDTH = 100;
    // Searching a minified file for credentials, once for each finding, would take minutes.
    private static final int LONGEST_LINE = 20_000;

    private static final Pattern PAIR_VALUE = Pattern.compile("(?i)\\bvalue\"?:");

    private static final Set<Rule> ABOUT_SECRETS =
            Set.of(Rule.LITERAL_SECRET, Rule.SUSPECTED_SECRET, Rule.POSSIBLE_SECRET);

    private FindingsConsole() {}

    public static void print(List<Finding> findings, List<SourceFile> files, Log log) {
        Map<String, SourceFile> byPath =
                findings.isEmpty() ? Map.of() : files.stream().collect(toMap(SourceFile::path, file -> file));
        Map<String, List<String>> lines = new HashMap<>();
        Set<Position> secretLines = findings.stream()
                .filter(finding -> ABOUT_SECRETS.contains(finding.rule()))
                .map(finding -> lineOf(finding.at()))
                .collect(toSet());
        List<Finding> shown = findings.stream()
                .sorted(Comparator.comparing(Finding::severity))
                .limit(MOST_FINDINGS)
                .sorted(Finding.ORDER)
                .toList();
        for (Finding finding : shown) {
            Position at = finding.at();
            String heading =
                    at + " " + finding.message() + " [" + finding.rule().id() + "]";
            log.write(finding.severity(), Wording.oneLine(heading));
            SourceFile file = byPath.get(at.file());
            if (file != null
                    && finding.rule() != Rule.NOT_UTF8
                    && finding.rule() != Rule.LIMIT_EXCEEDED
                    && !secretLines.contains(lineOf(at))) {
                List<String> text = lines.computeIfAbsent(at.file(), path -> new Lines(file.text()));
                excerpt(text, at, finding.rule() == Rule.SYNTAX)
                        .forEach(line -> log.write(finding.severity(), "    " + line));
            }
            log.write(finding.severity(), "    " + Wording.oneLine(finding.hint()));
        }
        if (findings.size() > shown.size()) {
            log.info("... and " + (findings.size() - shown.size()) + " more, in findings.json");
        }
    }

    private static Position lineOf(Position at) {
        return new Position(at.file(), at.line(), 1);
    }

    /** A credential's key may stand on a line that encloses it, or beside it where it is one half of a pair. */
    private static boolean mayHoldSecret(List<String> lines, int index, boolean unparsed) {
        int reach = unparsed || PAIR_VALUE.matcher(lines.get(index)).find() ? 1 : 0;
        List<String> context =
                new ArrayList<>(lines.subList(Math.max(0, index - reach), Math.min(lines.size(), index + reach + 1)));
        int depth = depth(lines.get(index));
        for (int above = index - 1; above >= 0 && depth > 0; above--) {
            String line = lines.get(above);
            if (!line.isBlank() && !line.stripLeading().startsWith("#") && depth(line) < depth) {
                context.add(line);
                depth = depth(line);
            }
        }
        return context.stream().anyMatch(line -> line.length() > LONGEST_LINE || SecretText.mayBeIn(line));
    }

    /** A list's dash counts as indentation, because it may stand directly under its key. */
    private static int depth(String line) {
        return (int) line.chars()
                .takeWhile(character -> character == ' ' || character == '\t' || character == '-')
                .count();
    }

    private static List<String> excerpt(List<String> lines, Position at, boolean unparsed) {
        if (at.line() < 1
                || at.line() > lines.size()
                || lines.get(at.line() - 1).length() > LONGEST_LINE
                || mayHoldSecret(lines, at.line() - 1, unparsed)) {
            return List.of();
        }
        int[] line = lines.get(at.line() - 1).replace('\t', ' ').codePoints().toArray();
        int column = Math.min(Math.max(at.column() - 1, 0), line.length);
        int from = Math.max(0, column - WIDTH + 30);
        String before = (from > 0 ? "..." : "") + Wording.oneLine(new String(line, from, column - from));
        String after = Wording.oneLine(
                Wording.shorten(new String(line, column, line.length - column), WIDTH - (column - from)));
        return List.of(
                before + after,
                " ".repeat(before.codePoints().map(FindingsConsole::cells).sum()) + "^");
    }

    /** Chinese characters, full-width forms and emoji take two cells of a terminal. */
    private static int cells(int codePoint) {
        return Character.isIdeographic(codePoint)
                        || (codePoint >= 0x3000 && codePoint <= 0x30ff)
                        || (codePoint >= 0xff01 && codePoint <= 0xff60)
                        || codePoint >= 0x1f300
                ? 2
                : 1;
    }
}
