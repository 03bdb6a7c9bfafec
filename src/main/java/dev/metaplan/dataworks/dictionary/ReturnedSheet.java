package dev.metaplan.dataworks.dictionary;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.sheet.SheetFormat;
import dev.metaplan.dataworks.spec.Keys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file as it comes back from a steward, judged row by row. */
public final class ReturnedSheet {
    private final Dictionary dictionary;
    private final Set<String> attributes;
    private final Map<String, Header> headers = new HashMap<>();
    private final List<RowResult> rows = new ArrayList<>();
    private final Map<Slot, Integer> editors = new HashMap<>();
    private final Set<String> ignored = new LinkedHashSet<>();
    private final Set<String> otherSheets = new LinkedHashSet<>();

    private ReturnedSheet(Dictionary dictionary) {
        this.dictionary = dictionary;
        this.attributes = dictionary.attributes().keySet();
    }

    public static ReturnedSheet read(Path file, SheetFormat format, Dictionary dictionary) {
        var sheet = new ReturnedSheet(dictionary);
        try {
            format.read(file, line -> Header.of(line, sheet.attributes).isPresent(), sheet::take);
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + ": " + e, e);
        }
        if (sheet.headers.isEmpty()) {
            throw new Failure(
                    file.getFileName()
                            + " has no header row with 'address' and another column, such as 'comment'. Start from dataworks:export.");
        }
        return sheet;
    }

    private void take(SheetFormat.Line line) {
        Header header = headers.get(line.sheet());
        if (header == null) {
            Header.of(line, attributes).ifPresent(found -> headers.put(line.sheet(), found));
            if (line.cells().stream().anyMatch(cell -> !cell.text().isBlank())) {
                otherSheets.add(line.sheet());
            }
            return;
        }
        IntStream.concat(
                        header.others().stream().mapToInt(Integer::intValue),
                        IntStream.range(header.names().size(), line.cells().size()))
                .filter(column -> !line.cell(column).text().isBlank())
                .forEach(column -> ignored.add("column " + header.label(column) + " of " + line.sheet()
                        + (column < header.names().size()
                                ? Wording.nearest(
                                                header.names().get(column),
                                                Stream.concat(
                                                                Stream.of(Keys.COMMENT, Header.REVISION),
                                                                attributes.stream())
                                                        .toList())
                                        .map(meant -> " (did you mean " + quote(meant) + "?)")
                                        .orElse("")
                                : "")));
        new RowJudge(dictionary, header, line).judge().ifPresent(this::add);
        if (rows.size() > SheetFormat.MOST_ROWS) {
            throw new Failure("The sheet has more than the limit of " + SheetFormat.MOST_ROWS
                    + " rows. Export it in parts, with dataworks.only.");
        }
    }

    /** Of two rows that want different things in one place, neither is applied. */
    private void add(RowResult row) {
        RowResult result = row;
        for (Map.Entry<Slot, String> edit : row.edits().entrySet()) {
            Integer first = editors.putIfAbsent(edit.getKey(), rows.size());
            if (first != null && !edit.getValue().equals(rows.get(first).edits().get(edit.getKey()))) {
                result = disagreeing(row, rows.get(first));
                rows.set(first, disagreeing(rows.get(first), row));
            }
        }
        rows.add(result);
    }

    private static RowResult disagreeing(RowResult row, RowResult other) {
        return row.refused(
                RowResult.Status.WRONG,
                "",
                row.address() + " is also edited, in another way, in row " + other.row() + " of " + other.sheet()
                        + ". Keep one of the two.");
    }

    public List<RowResult> rows() {
        return List.copyOf(rows);
    }

    /** The columns and sheets that hold something and are not imported. */
    public List<String> ignored() {
        return Stream.concat(
                        ignored.stream(),
                        otherSheets.stream()
                                .filter(name -> !headers.containsKey(name))
                                .map(name -> "the sheet " + quote(name)))
                .toList();
    }
}
