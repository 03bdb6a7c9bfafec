package dev.metaplan.dataworks.analysis.navigate;

import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import dev.metaplan.dataworks.text.source.Lines;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Something to type at the cursor.
 *
 * @param replaced what is already typed of it
 * @param text the option as the file needs it there
 */
public record Completion(Option option, Position replaced, String text) {
    public static final int MOST = 500;

    /** What a half-typed line of YAML or JSON may lack after the cursor. */
    private static final List<String> ENDINGS = List.of("", ": x", "]", "}", ": x}", "]}", "\"", "'", "}\"");

    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_./*:-]*(?<!:)");

    /** The file's text may be newer than the project, so that no one need wait for the checks. */
    public static List<Completion> at(Position cursor, SourceFile file, Names names) {
        String text = file.text();
        int index = new Lines(text).indexOf(cursor.line(), cursor.column());
        String before = text.substring(0, index);
        String after = text.substring(index);
        boolean isDocument = names.isDocument(file);
        for (String rest : isDocument || file.isJson() ? rests(after, file.isJson()) : List.of(after)) {
            List<Mentions.Offer> offers = names.read(file.withText(before + Mentions.CURSOR + rest), 1)
                    .offers();
            if (!offers.isEmpty()) {
                String typed = offers.get(0).typed();
                int start = index - typed.length();
                // A variable may have put in some of the name.
                if (!before.regionMatches(true, start, typed, 0, typed.length())) {
                    return List.of();
                }
                var replaced = new Position(
                                cursor.file(), cursor.line(), cursor.column() - typed.codePointCount(0, typed.length()))
                        .through(cursor);
                boolean isBare = isDocument && (start == 0 || "\"'.".indexOf(before.charAt(start - 1)) < 0);
                boolean lacksColon = isBare && after.matches("(?s)[ \\t]*([\\r\\n},#].*)?");
                Set<String> seen = new HashSet<>();
                return Matching.best(typed, offers.stream().map(Mentions.Offer::option), Option::text)
                        .filter(option -> seen.add(option.text())
                                && SecretText.find("", option.text()).isEmpty())
                        .limit(MOST)
                        .map(option -> of(option, replaced, isBare, lacksColon))
                        .toList();
            }
        }
        return List.of();
    }

    private static Completion of(Option option, Position replaced, boolean isBare, boolean lacksColon) {
        String text = option.text();
        var shown = new Option(text, option.sort(), Wording.oneLine(SecretText.masked(option.detail())));
        String written = isBare && !PLAIN.matcher(text).matches() ? Json.write(Scalar.of(text)) : text;
        return new Completion(
                shown, replaced, lacksColon && option.sort() == Option.Sort.KEY ? written + ": " : written);
    }

    /** The ways to go on after the cursor, the least changed first. The last ones leave out the later lines, which may have a mistake of their own. */
    private static List<String> rests(String after, boolean json) {
        if (json) {
            int quote = after.indexOf('"') + 1;
            return Stream.of("", ",", ": \"x\"", ": \"x\",")
                    .map(ending -> after.substring(0, quote) + ending + after.substring(quote))
                    .toList();
        }
        String line = after.lines().findFirst().orElse("");
        return Stream.of(after, line)
                .flatMap(rest -> ENDINGS.stream().map(ending -> ending + rest))
                .distinct()
                .toList();
    }
}
