package dev.metaplan.dataworks.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes names that differ only in numbers as one, such as <code>orders_{0..7}.t_{00..63}</code>. */
public final class NumberedNames {
    /** Fewer names than this are easier to read one by one. */
    public static final int FEWEST = 4;

    private static final Pattern NUMBER =
            Pattern.compile("(?<![0-9])[0-9]{1," + NumberRange.MOST_DIGITS + "}(?![0-9])");
    private static final int MOST_NUMBERS = 32;
    private static final Comparator<String> BY_VALUE =
            Comparator.comparingInt(String::length).thenComparing(digits -> digits);

    private NumberedNames() {}

    /** What stands between the numbers of a name. It is equal for names that differ only in those. */
    public static List<String> skeleton(String name) {
        List<String> parts = List.of(NUMBER.split(name, -1));
        // A name that could itself be read as a pattern is never made part of one.
        return parts.size() > MOST_NUMBERS || name.contains("{") || name.contains("*") ? List.of(name) : parts;
    }

    /** Patterns that match these names and no other, as {@link AddressPattern} reads them. */
    public static List<String> compact(Collection<String> names) {
        Map<List<String>, List<List<String>>> numbers = new LinkedHashMap<>();
        for (String name : names) {
            numbers.computeIfAbsent(skeleton(name), any -> new ArrayList<>())
                    .add(NUMBER.matcher(name).results().map(MatchResult::group).toList());
        }
        return numbers.entrySet().stream()
                .flatMap(alike -> from(
                        0, alike.getKey(), alike.getValue(), alike.getValue().size() >= FEWEST)
                        .stream())
                .toList();
    }

    /** The ends of the names, from one part of their skeleton on. */
    private static List<String> from(int part, List<String> skeleton, List<List<String>> numbers, boolean ranges) {
        String text = skeleton.get(part);
        if (part == skeleton.size() - 1) {
            return List.of(text);
        }
        List<Map.Entry<String, List<String>>> ends = numbers.stream()
                .collect(groupingBy(row -> row.get(part), () -> new TreeMap<>(BY_VALUE), toList()))
                .entrySet()
                .stream()
                .map(rows -> Map.entry(rows.getKey(), from(part + 1, skeleton, rows.getValue(), ranges)))
                .toList();
        List<String> patterns = new ArrayList<>();
        for (int start = 0, next; start < ends.size(); start = next) {
            String first = ends.get(start).getKey();
            List<String> rest = ends.get(start).getValue();
            var run = new NumberRange(Integer.parseInt(first), Integer.parseInt(first), first.length());
            for (next = start + 1;
                    ranges
                            && next < ends.size()
                            && ends.get(next).equals(Map.entry(run.spelling(run.last() + 1), rest));
                    next++) {
                run = new NumberRange(run.first(), run.last() + 1, run.width());
            }
            String number = run.size() == 1 ? first : "{" + run + "}";
            rest.forEach(end -> patterns.add(text + number + end));
        }
        return patterns;
    }
}
