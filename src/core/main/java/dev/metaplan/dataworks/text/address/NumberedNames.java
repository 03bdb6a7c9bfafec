package dev.metaplan.dataworks.text.address;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        Map<List<String>, List<String>> alike =
                names.stream().collect(groupingBy(NumberedNames::skeleton, LinkedHashMap::new, toList()));
        return alike.entrySet().stream()
                .flatMap(group ->
                        from(
                                        0,
                                        group.getKey().size() - 1,
                                        numbers(group.getValue()),
                                        group.getValue().size() >= FEWEST)
                                .stream()
                                .map(row -> filled(
                                        group.getKey(),
                                        i -> row.get(i).size() == 1
                                                ? row.get(i).spelling(row.get(i).first())
                                                : "{" + row.get(i) + "}")))
                .toList();
    }

    /** Of names with one skeleton: rows with a range for each of its numbers, whose combinations are exactly those names. */
    public static List<List<NumberRange>> ranges(List<String> alike) {
        return from(0, skeleton(alike.get(0)).size() - 1, numbers(alike), true);
    }

    /** A skeleton with a text in the place of each number. */
    public static String filled(List<String> skeleton, IntFunction<String> number) {
        return IntStream.range(0, skeleton.size())
                .mapToObj(i -> (i == 0 ? "" : number.apply(i - 1)) + skeleton.get(i))
                .collect(joining());
    }

    private static List<List<String>> numbers(List<String> names) {
        return names.stream()
                .map(name ->
                        NUMBER.matcher(name).results().map(MatchResult::group).toList())
                .toList();
    }

    /** The ranges of the names, from one of their numbers on. */
    private static List<List<NumberRange>> from(int part, int parts, List<List<String>> numbers, boolean ranges) {
        if (part == parts) {
            return List.of(List.of());
        }
        List<Map.Entry<String, List<List<NumberRange>>>> ends = numbers.stream()
                .collect(groupingBy(row -> row.get(part), () -> new TreeMap<>(BY_VALUE), toList()))
                .entrySet()
                .stream()
                .map(rows -> Map.entry(rows.getKey(), from(part + 1, parts, rows.getValue(), ranges)))
                .toList();
        List<List<NumberRange>> rows = new ArrayList<>();
        for (int start = 0, next; start < ends.size(); start = next) {
            String first = ends.get(start).getKey();
            List<List<NumberRange>> rest = ends.get(start).getValue();
            var run = new NumberRange(Integer.parseInt(first), Integer.parseInt(first), first.length());
            for (next = start + 1;
                    ranges
                            && next < ends.size()
                            && ends.get(next).equals(Map.entry(run.spelling(run.last() + 1), rest));
                    next++) {
                run = new NumberRange(run.first(), run.last() + 1, run.width());
            }
            for (List<NumberRange> end : rest) {
                rows.add(Stream.concat(Stream.of(run), end.stream()).toList());
            }
        }
        return rows;
    }
}
