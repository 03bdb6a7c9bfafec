package dev.metaplan.dataworks.model;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Wording;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches addresses: {@code *} stays within a segment, {@code **} crosses them, and <code>{00..63}</code> is a number in that range. */
public record AddressPattern(String text) {
    private static final Pattern RANGE = Pattern.compile("\\{(" + NumberRange.FORM + ")}");

    /** Whether it matches one address only. */
    public boolean isExact() {
        return isFinite() && !(text.contains("{") && RANGE.matcher(text).find());
    }

    /** Whether it spells out all that it matches, if only by ranges. */
    public boolean isFinite() {
        return !text.contains("*");
    }

    public boolean matches(Address address) {
        return matches(address.toString());
    }

    /** For a pattern of {@code dataworks.only}. */
    public void requireMatchIn(List<Address> all) {
        if (all.stream().noneMatch(this::matches)) {
            throw new Failure("dataworks.only has " + quote(text) + ", which matches no address. "
                    + Wording.suggest(
                            text,
                            all.stream().map(Address::toString).toList(),
                            "Note that * stays within a segment and ** crosses them."));
        }
    }

    /** Tracks every place that the pattern so far can reach, so that no pattern takes long. */
    public boolean matches(String address) {
        if (text.equals(address) || isExact()) {
            return text.equals(address);
        }
        boolean[] reached = new boolean[address.length() + 1];
        reached[0] = true;
        Matcher range = RANGE.matcher(text);
        for (int i = 0; i < text.length(); ) {
            if (text.charAt(i) == '{' && range.region(i, text.length()).lookingAt()) {
                reached = afterNumber(
                        reached, address, NumberRange.parse(range.group(1)).orElseThrow());
                i = range.end();
            } else {
                reached = afterCharacter(reached, address, i++);
            }
        }
        return reached[address.length()];
    }

    private boolean[] afterCharacter(boolean[] reached, String address, int index) {
        char wanted = text.charAt(index);
        boolean crosses = text.startsWith("**", index);
        boolean[] next = new boolean[reached.length];
        for (int end = 0; end < next.length; end++) {
            next[end] = wanted == '*'
                    ? reached[end] || (end > 0 && next[end - 1] && (crosses || address.charAt(end - 1) != '/'))
                    : end > 0 && reached[end - 1] && address.charAt(end - 1) == wanted;
        }
        return next;
    }

    private static boolean[] afterNumber(boolean[] reached, String address, NumberRange range) {
        boolean[] next = new boolean[reached.length];
        for (int start = 0; start < reached.length; start++) {
            int limit = reached[start] ? Math.min(address.length(), start + NumberRange.MOST_DIGITS) : start;
            for (int last = start; last < limit && address.charAt(last) >= '0' && address.charAt(last) <= '9'; last++) {
                next[last + 1] |= range.contains(address.substring(start, last + 1));
            }
        }
        return next;
    }

    @Override
    public String toString() {
        return text;
    }
}
