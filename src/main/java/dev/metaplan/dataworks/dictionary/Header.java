package dev.metaplan.dataworks.dictionary;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.sheet.SheetFormat;
import dev.metaplan.dataworks.spec.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which column of a sheet holds what.
 *
 * @param revision -1 if there is none
 * @param fields by field, as in {@link DictionaryRow}
 * @param others the columns that the dictionary does not have, by index
 */
record Header(List<String> names, int address, int revision, Map<String, Integer> fields, List<Integer> others) {
    static final String ADDRESS = "address";
    static final String REVISION = "revision";
    private static final List<String> FIXED = List.of(ADDRESS, Keys.TYPE, Keys.COMMENT, REVISION);

    /** An attribute that is called like a fixed column gets a longer name. */
    static String nameOf(String field) {
        return field.equals(DictionaryRow.COMMENT)
                ? Keys.COMMENT
                : FIXED.contains(fold(field)) ? Keys.CUSTOM_ATTRIBUTES + "." + field : field;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h_-]", "");
    }

    /** Empty unless the line has an address and at least one other column that is known. */
    static Optional<Header> of(SheetFormat.Line line, Set<String> attributes) {
        List<String> names = line.cells().stream()
                .map(cell -> DictionaryRow.normal(cell.text()))
                .toList();
        if (names.stream().noneMatch(ADDRESS::equalsIgnoreCase)) {
            return Optional.empty();
        }
        List<String> known = Stream.concat(FIXED.stream(), attributes.stream().map(Header::nameOf))
                .toList();
        Map<String, Integer> places = new HashMap<>();
        List<Integer> others = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            Optional<String> meant = known.contains(name)
                    ? Optional.of(name)
                    : known.stream()
                            .filter(each -> fold(each).equals(fold(name)))
                            .findFirst();
            if (meant.isEmpty()) {
                others.add(i);
            } else if (places.putIfAbsent(meant.get(), i) != null) {
                throw new Failure(line.sheet() + ", row " + line.number() + ": two columns are called "
                        + quote(meant.get()) + ". Rename or remove one.");
            }
        }
        Map<String, Integer> fields = new LinkedHashMap<>();
        Stream.concat(Stream.of(DictionaryRow.COMMENT), attributes.stream())
                .filter(field -> places.containsKey(nameOf(field)))
                .forEach(field -> fields.put(field, places.getOrDefault(nameOf(field), -1)));
        return Optional.of(new Header(
                        names, places.getOrDefault(ADDRESS, -1), places.getOrDefault(REVISION, -1), fields, others))
                .filter(any -> places.size() > 1);
    }

    /** Such as {@code C (comment)}. */
    String label(int column) {
        var letters = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / 26 - 1) {
            letters.insert(0, (char) ('A' + rest % 26));
        }
        return letters
                + (column < names.size() && !names.get(column).isEmpty()
                        ? " (" + Wording.shorten(names.get(column), 40) + ")"
                        : "");
    }
}
