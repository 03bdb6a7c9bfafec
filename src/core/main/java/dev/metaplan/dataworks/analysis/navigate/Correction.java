package dev.metaplan.dataworks.analysis.navigate;

import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.Lines;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The edit that takes up a finding's "did you mean". A finding may point at more than the mistake, such as a whole address. */
public record Correction(Position at, String text) {
    private static final Pattern EDGE = Pattern.compile("^|$|(?<=[./:])|(?=[./:])");
    /** Two names with a line break between them, and the start and the end that they share. */
    private static final Pattern SHARED = Pattern.compile("(.*[-./:]|)(.+?)([-./:].*|)\n\\1(.+?)\\3");

    /** Empty if there is no suggestion, or if the mistake is not written at the finding's place, as with the value of a variable. */
    public static Optional<Correction> of(Finding finding, SourceFile file) {
        Position at = finding.at();
        String meant = Wording.meant(finding.hint()).orElse(null);
        if (meant == null) {
            return Optional.empty();
        }
        String written = new Lines(file.text()).slice(at.line(), at.column(), at.endLine(), at.endColumn());
        String bare = written.replaceFirst("^([\"'`])(.*)\\1$", "$2");
        // What was typed is the nearest of all that the finding quotes or points at.
        Stream<String> quoted = Wording.quoted(finding.message() + " " + finding.hint())
                .filter(text -> !meant.equals(text))
                .flatMap(Correction::parts);
        Stream<String> pointedAt = parts(bare.matches("\\S{1,120}") ? bare : "")
                .filter(part -> Wording.nearest(part, List.of(meant)).isPresent());
        Function<String, Integer> distance = part -> LevenshteinDistance.getDefaultInstance()
                .apply(part.toLowerCase(Locale.ROOT), meant.toLowerCase(Locale.ROOT));
        TreeMap<Integer, List<String>> byDistance = Stream.concat(quoted, pointedAt)
                .filter(part -> !meant.equals(part) && !part.matches("[./:].*"))
                .filter(part -> part.matches(".*[./:]") == meant.matches(".*[./:]"))
                .collect(groupingBy(distance, TreeMap::new, Collectors.toList()));
        return byDistance.values().stream()
                .limit(1)
                .flatMap(List::stream)
                .sorted(Comparator.comparing(String::length).reversed())
                .flatMap(typed -> replacing(typed, meant, "[\\p{L}\\p{N}_]", written, at)
                        .or(() -> {
                            // A name may stand for a longer one, as a database's type does for its entity type.
                            Matcher shared = SHARED.matcher(typed + "\n" + meant);
                            return shared.matches() && !written.contains("${")
                                    ? replacing(shared.group(2), shared.group(4), "[\\p{L}\\p{N}]", written, at)
                                    : Optional.empty();
                        })
                        .stream())
                .findFirst();
    }

    /** The text, and each run of the segments of a path or a dotted name. */
    private static Stream<String> parts(String text) {
        List<Integer> edges =
                EDGE.matcher(text).results().map(MatchResult::start).toList();
        return edges.stream()
                .flatMap(start -> edges.stream().filter(end -> end > start).map(end -> text.substring(start, end)));
    }

    private static Optional<Correction> replacing(
            String typed, String meant, String letter, String written, Position at) {
        String whole = (written.contains(typed) ? "" : "(?iu)")
                + (typed.matches(letter + ".*") ? "(?<!" + letter + ")" : "")
                + Pattern.quote(typed)
                + (typed.matches(".*" + letter) ? "(?!" + letter + ")" : "");
        // Of a path it is the last segment that is looked up. In a whole document it is a key, which comes before its
        // value.
        return Pattern.compile(whole)
                .matcher(written)
                .results()
                .reduce((first, later) -> at.line() == at.endLine() ? later : first)
                .map(match -> new Correction(
                        at.over(written.substring(0, match.start())).end().over(match.group()), meant));
    }
}
