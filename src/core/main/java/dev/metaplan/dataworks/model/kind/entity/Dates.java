package dev.metaplan.dataworks.model.kind.entity;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DATE attributes, which travel as epoch milliseconds. */
final class Dates {
    private static final String HINT =
            "Write it like 2026-03-01 or 2026-03-01T08:00:00+08:00, or as epoch milliseconds.";
    private static final Pattern YEAR_FIRST = Pattern.compile(
            "([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?(?:[Tt ]\\s*([0-9]{1,2})((?::[0-9]{2}){1,2}(?:\\.[0-9]{1,3})?)0*\\s*([Zz]|[-+][0-9:]{1,5})?)?");
    private static final Pattern DAY_OR_MONTH_FIRST = Pattern.compile("[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}.*");
    private static final String COMPACT_DATE = "(19|20)[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])";
    // As milliseconds these fall in January 1970 or centuries ahead: a year, 20260301, epoch seconds, 20260301080000.
    private static final Pattern PROBABLY_NOT_MILLIS =
            Pattern.compile("(19|20)[0-9]{2}|" + COMPACT_DATE + "([0-9]{6})?|[0-9]{10}");

    private Dates() {}

    static Node toEpochMillis(Scalar value, String name, Findings findings) {
        String text = value.text().strip();
        if (DAY_OR_MONTH_FIRST.matcher(text).matches()) {
            findings.add(
                    Rule.AMBIGUOUS_DATE,
                    value.at(),
                    quote(text) + " does not start with its year, so its day and month can be mistaken",
                    HINT);
        } else if (PROBABLY_NOT_MILLIS.matcher(text).matches()) {
            findings.add(
                    Rule.AMBIGUOUS_DATE,
                    value.at(),
                    quote(text) + " looks like a date or epoch seconds, but as milliseconds it is "
                            + Instant.ofEpochMilli(Long.parseLong(text)),
                    HINT);
        } else {
            Optional<Long> millis = text.matches("-?[0-9]{1,18}") ? Optional.of(Long.parseLong(text)) : parse(text);
            if (millis.isPresent()) {
                return new Scalar(millis.get().toString(), Scalar.Type.NUMBER, value.span());
            }
            findings.add(
                    Rule.INVALID_ATTRIBUTE_VALUE,
                    value.at(),
                    quote(name) + " is DATE, and cannot be " + quote(text),
                    HINT);
        }
        return Scalar.broken(value.span());
    }

    private static Optional<Long> parse(String text) {
        Matcher parts = YEAR_FIRST.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            LocalDate day = LocalDate.of(
                    Integer.parseInt(parts.group(1)),
                    Integer.parseInt(parts.group(2)),
                    Integer.parseInt(parts.group(3)));
            LocalTime time = parts.group(4) == null
                    ? LocalTime.MIDNIGHT
                    : LocalTime.parse((parts.group(4).length() == 1 ? "0" : "") + parts.group(4) + parts.group(5));
            ZoneOffset zone = parts.group(6) == null
                    ? ZoneOffset.UTC
                    : ZoneOffset.of(parts.group(6).toUpperCase(Locale.ROOT));
            return Optional.of(day.atTime(time).toInstant(zone).toEpochMilli());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    static String readable(String millis) {
        String iso = millis.matches("-?[0-9]{1,18}")
                ? Instant.ofEpochMilli(Long.parseLong(millis)).toString().replace("T00:00:00Z", "")
                : millis;
        return parse(iso).isPresent() ? iso : millis;
    }
}
