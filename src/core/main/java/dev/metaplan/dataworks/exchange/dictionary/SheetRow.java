package dev.metaplan.dataworks.exchange.dictionary;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line below a header that is about something.
 *
 * @param unplaced why it has no address, if it has none
 */
record SheetRow(HeaderRow header, SheetFormat.Line line, String address, String unplaced) {
    /** What keeps a row from being judged at all. */
    record Fault(int column, String why) {}

    static String text(SheetFormat.Line line, int column) {
        return DictionaryRow.normal(line.cell(column).text());
    }

    String revision() {
        return text(line, header.revision()).toLowerCase(Locale.ROOT);
    }

    /** By field, in the order of the fields. */
    Map<String, String> cells() {
        Map<String, String> cells = new LinkedHashMap<>();
        header.fields().forEach((field, column) -> {
            if (!line.cell(column).covered()) {
                cells.put(field, text(line, column));
            }
        });
        return cells;
    }

    Optional<Fault> fault() {
        return Stream.concat(
                        header.roles().entrySet().stream()
                                .filter(role -> role.getKey() != HeaderRow.Role.TYPE)
                                .map(Map.Entry::getValue),
                        header.fields().values().stream())
                .map(column -> new Fault(column, line.cell(column).problem()))
                .filter(fault -> !fault.why().isEmpty())
                .findFirst()
                .or(this::shift)
                .or(this::strayRevision)
                .or(() -> Optional.of(new Fault(header.subject(), unplaced)).filter(any -> address.isEmpty()));
    }

    /** A shift that was saved in a workbook shows only in this way. */
    private Optional<Fault> strayRevision() {
        return IntStream.range(
                        0,
                        header.revision() >= 0 && revision().isEmpty()
                                ? line.cells().size()
                                : 0)
                .filter(column -> DictionaryRow.isRevision(text(line, column)))
                .mapToObj(column ->
                        new Fault(column, "This is the row's revision, so its cells have shifted. Move them back."))
                .findFirst();
    }

    /** A comma or a line break that is not in quotes cuts a text, and moves the cells after it. */
    private Optional<Fault> shift() {
        int first = header.fields().values().stream().min(Integer::compare).orElse(-1);
        int last = header.fields().values().stream().max(Integer::compare).orElse(-1);
        // A revision that is in its place shows that the cells before it are in theirs.
        if (!line.delimited() || first < 0 || (header.revision() > last && DictionaryRow.isRevision(revision()))) {
            return Optional.empty();
        }
        int size = line.cells().size();
        int[] filled = IntStream.range(first, size)
                .filter(column -> line.cell(column).isFilled())
                .toArray();
        if ((size > header.names().size() && filled.length > 1)
                || IntStream.of(filled).anyMatch(column -> header.name(column).isEmpty())) {
            return Optional.of(
                    new Fault(
                            first,
                            "The row has more cells than the header has names. Put a text that holds a comma in double quotes, or give the column a header."));
        }
        return size <= header.revision() && filled.length > 0
                ? Optional.of(
                        new Fault(
                                first,
                                "The row ends before its revision. Put a text that holds a line break in double quotes, or add the commas that are missing."))
                : Optional.empty();
    }
}
