package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.home.Slot;
import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A file as it comes back from a steward, judged row by row. */
public final class ReturnedSheet {
    private final Dictionary dictionary;
    private final Headings headings;
    private final boolean replacesComments;
    private final List<RowResult> rows = new ArrayList<>();
    private final Map<Slot, Integer> editors = new HashMap<>();
    private final Map<String, Page> pages = new LinkedHashMap<>();
    private List<String> unread = List.of();

    private ReturnedSheet(Dictionary dictionary, boolean replacesComments) {
        this.dictionary = dictionary;
        this.headings = new Headings(dictionary.attributes);
        this.replacesComments = replacesComments;
    }

    /** With {@code replacesComments}, a row that has no revision may replace a comment. */
    public static ReturnedSheet read(Path file, SheetFormat format, Dictionary dictionary, boolean replacesComments) {
        var sheet = new ReturnedSheet(dictionary, replacesComments);
        try {
            sheet.unread = format.read(file, line -> sheet.headings.header(line).isPresent(), sheet::take);
        } catch (IOException e) {
            throw new Failure("Cannot read " + file + ": " + e, e);
        }
        if (sheet.pages.values().stream().noneMatch(Page::hasHeader)) {
            throw new Failure(file.getFileName()
                    + " has no header row. Add one with 'table', 'column' and 'comment' (or 表名, 字段 and 注释), or start from dataworks:export."
                    + " The name of a custom attribute may stand for 'comment'.");
        }
        return sheet;
    }

    private void take(SheetFormat.Line line) {
        pages.computeIfAbsent(line.sheet(), name -> new Page(name, dictionary, headings))
                .take(line)
                .map(entry -> new RowJudge(dictionary, entry, replacesComments).judge())
                .ifPresent(this::add);
        SheetFormat.checkRows(rows.size(), "The sheet");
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
        String message = row.address() + " is also edited, in another way, in row "
                + other.at().line() + " of " + other.at().file();
        return row.wrong(Rule.DUPLICATE_ITEM, message, "Keep one of the two.");
    }

    public List<RowResult> rows() {
        return List.copyOf(rows);
    }

    /** The columns and sheets that are not imported. */
    public List<String> ignored() {
        return Stream.concat(pages.values().stream().flatMap(Page::ignored), unread.stream())
                .toList();
    }

    /** All that people have added to an exported file, apart from edits in its rows. */
    List<String> additions() {
        Set<String> additions = new LinkedHashSet<>(ignored());
        pages.keySet().stream().skip(1).forEach(name -> additions.add("the sheet " + quote(name)));
        pages.values().forEach(page -> page.layout().ifPresent(additions::add));
        return List.copyOf(additions);
    }
}
