package dev.metaplan.dataworks.text.schema;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Any scalar, as it was typed.
 *
 * @param form says in words what the pattern allows
 * @param loose whether the service may change case and spacing, as with column types
 */
public record Text(@Nullable Pattern pattern, String form, int maxLength, boolean loose) implements Shape {
    public static final Text ANY = new Text(null, "", Integer.MAX_VALUE, false);
    public static final Text LOOSE = new Text(null, "", Integer.MAX_VALUE, true);
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");

    public static Text upTo(int characters) {
        return new Text(null, "", characters, false);
    }

    public static Text matching(String regex, String form) {
        return new Text(Pattern.compile(regex), form, Integer.MAX_VALUE, false);
    }

    public Text limitedTo(int characters) {
        return new Text(pattern, form, characters, loose);
    }

    /** Whether the text has the right length and form. */
    public boolean accepts(String text) {
        return text.codePointCount(0, text.length()) <= maxLength
                && (pattern == null || pattern.matcher(text).matches());
    }

    /** A name with a mistake is still returned, so that what refers to it is not reported as well. */
    @Override
    public Node read(Node value, String name, Findings findings) {
        if (!(value instanceof Scalar scalar)) {
            return Shapes.wrongType(value, name, "text", findings);
        }
        String text = scalar.text();
        int length = text.codePointCount(0, text.length());
        if (length > maxLength) {
            String message = quote(name) + " has " + length + " characters, and at most " + maxLength + " are allowed";
            findings.add(Rule.TOO_LONG, value.at(), message, "Shorten it.");
        } else if (pattern != null && !text.isEmpty() && !pattern.matcher(text).matches()) {
            String message = quote(text) + " is not valid for " + quote(name);
            findings.add(Rule.INVALID_NAME, value.at(), message, "Use " + form + ".");
        } else if (hasLoneSurrogate(text)) {
            String message = quote(name) + " has half of a surrogate pair, which cannot be sent";
            findings.add(Rule.INVALID_VALUE, value.at(), message, "Write the character itself in place of its escape.");
        }
        return scalar.withText(text);
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE);
            }
        }
        return false;
    }

    @Override
    public boolean equivalent(Node one, Node other) {
        return loose
                ? unspaced(one).equalsIgnoreCase(unspaced(other))
                : Json.asText(one).equals(Json.asText(other));
    }

    private static String unspaced(Node value) {
        return value.text().replace(" ", "");
    }

    /** What stands in quotes, such as the values of an enum, is data. */
    @Override
    public boolean hidesEdit(Node before, Node after) {
        return loose && equivalent(before, after) && !quoted(before).equals(quoted(after));
    }

    private static List<String> quoted(Node value) {
        return QUOTED.matcher(value.text()).results().map(MatchResult::group).toList();
    }

    @Override
    public Mapping jsonSchema() {
        return Shapes.type("string", "number", "boolean", "null");
    }
}
