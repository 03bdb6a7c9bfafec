package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Objects.requireNonNullElse;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One sheet of a file, read from the top. It tells titles and headers from rows, and works out what each row is about. */
final class Page {
    private static final Pattern NAME = Pattern.compile("\\p{IsHan}+|[[\\p{L}\\p{N}_$.-]&&\\P{IsHan}]+");

    private final String name;
    private final Dictionary dictionary;
    private final Headings headings;
    private final Map<Integer, String> ignoredColumns = new TreeMap<>();
    private @Nullable HeaderRow header;
    private @Nullable String layout;
    // The tables that the lines above name, for a sheet with no column for the table.
    private final Set<Address> titled = new HashSet<>();
    private boolean afterRow;
    private boolean afterTitle;

    Page(String name, Dictionary dictionary, Headings headings) {
        this.name = name;
        this.dictionary = dictionary;
        this.headings = headings;
    }

    boolean hasHeader() {
        return header != null;
    }

    /** What holds something and is not imported. */
    Stream<String> ignored() {
        return hasHeader() ? ignoredColumns.values().stream() : Stream.of("the sheet " + quote(name));
    }

    /** The first title or header that an export does not write. */
    Optional<String> layout() {
        return Optional.ofNullable(hasHeader() ? layout : null);
    }

    /** Empty for a line that is no row. */
    Optional<SheetRow> take(SheetFormat.Line line) {
        HeaderRow above = header;
        // A sheet may repeat its header, with other columns, for each table.
        boolean mayBeHeader = above == null
                || (afterTitle && above.byNames())
                || SheetRow.text(line, above.subject()).equalsIgnoreCase(above.name(above.subject()));
        Optional<HeaderRow> fresh = mayBeHeader ? headings.header(line) : Optional.empty();
        afterTitle = fresh.isEmpty() && (above == null || isTitle(above, line));
        if (fresh.isPresent()) {
            start(fresh.get(), line);
            return Optional.empty();
        } else if (above == null || afterTitle) {
            title(line);
            return Optional.empty();
        }
        afterRow = true;
        for (int column = 0; column < line.cells().size(); column++) {
            if (line.cell(column).isFilled()
                    && !ignoredColumns.containsKey(column)
                    && !above.knows(column)
                    && !AddressParts.isAsExported(above, line, column)) {
                ignoredColumns.put(
                        column, "column " + above.label(column) + " of " + name + headings.suggest(above.name(column)));
            }
        }
        return Optional.of(
                above.byNames() ? named(above, line) : SheetRow.at(SheetRow.text(line, above.subject()), above, line));
    }

    private void start(HeaderRow fresh, SheetFormat.Line line) {
        if (afterRow) {
            titled.clear();
        } else if (header == null && titled.isEmpty()) {
            titled.addAll(tablesIn(name));
        }
        boolean own = fresh.byNames()
                || IntStream.range(0, fresh.names().size())
                        .anyMatch(column -> !fresh.name(column).isEmpty()
                                && !fresh.knows(column)
                                && AddressParts.indexOf(fresh.name(column)) < 0);
        if (own && layout == null) {
            layout = "the headers in row " + line.number() + " of " + name;
        }
        header = fresh;
    }

    private void title(SheetFormat.Line line) {
        layout = requireNonNullElse(layout, "row " + line.number() + " of " + name);
        if (afterRow) {
            titled.clear();
        }
        afterRow = false;
        line.cells().forEach(cell -> titled.addAll(tablesIn(cell.text())));
    }

    private List<Address> tablesIn(String text) {
        Stream<String> words =
                NAME.matcher(text).results().map(word -> word.group().replaceFirst("(\\.csv|\\.)$", ""));
        return Stream.concat(Stream.of(text), words)
                .flatMap(word -> dictionary.tablesNamed(word).stream())
                .toList();
    }

    /** A line that names nothing and gives no value. In a steward's own sheet, also one that starts another table. */
    private boolean isTitle(HeaderRow above, SheetFormat.Line line) {
        String subject = SheetRow.text(line, above.subject());
        boolean saysNothing = Stream.concat(above.fields().values().stream(), Stream.of(above.revision()))
                .noneMatch(column -> line.cell(column).isFilled());
        if (!above.byNames()) {
            return saysNothing
                    && !subject.contains("/")
                    && (!subject.isEmpty() || !line.cell(above.subject()).isFilled());
        } else if (above.column(HeaderRow.Role.TABLE) >= 0) {
            return saysNothing;
        }
        List<SheetFormat.Cell> filled =
                line.cells().stream().filter(SheetFormat.Cell::isFilled).toList();
        boolean isColumn =
                titled.stream().anyMatch(table -> column(table, subject).isKnown());
        return !isColumn
                && (filled.size() == 1 || Headings.meansTable(filled.get(0).text()));
    }

    private ColumnSpec column(Address table, String name) {
        return Asset.whole(table).columns(dictionary.estate).namedInAnyCase(name);
    }

    private SheetRow named(HeaderRow above, SheetFormat.Line line) {
        String database = SheetRow.text(line, above.column(HeaderRow.Role.DATABASE));
        String table =
                (database.isEmpty() ? "" : database + ".") + SheetRow.text(line, above.column(HeaderRow.Role.TABLE));
        boolean byTitle = above.column(HeaderRow.Role.TABLE) < 0;
        Collection<Address> tables = byTitle ? titled : dictionary.tablesNamed(table);
        String column = SheetRow.text(line, above.subject());
        if (tables.size() == 1 && !(byTitle && column.isEmpty())) {
            Address only = tables.iterator().next();
            String spelt = column(only, column).name().text();
            return SheetRow.at(
                    new Asset(Asset.whole(only).holder(), spelt.isEmpty() ? column : spelt).address(), above, line);
        } else if (tables.size() > 1) {
            List<String> names = tables.stream().map(Address::toString).sorted().toList();
            String hint = "Name one under the header 'table' (or 表名), as in shop.orders, or use the header 'address'.";
            return SheetRow.lost(
                    above, line, Rule.AMBIGUOUS_REFERENCE, "It may be about " + Wording.some(names, 3), hint);
        } else if (!byTitle) {
            return table.isEmpty()
                    ? SheetRow.lost(above, line, Rule.MISSING_KEY, "The row names no table", "Fill it in on each row.")
                    : SheetRow.lost(above, line, Rule.UNKNOWN_REFERENCE, "No table is declared as " + quote(table), "");
        } else if (tables.isEmpty()) {
            String hint = "Add a column with the header 'table' (or 表名).";
            return SheetRow.lost(above, line, Rule.MISSING_KEY, "No title above it names a declared table", hint);
        }
        return SheetRow.lost(above, line, Rule.MISSING_KEY, "The row has values and names no column", "");
    }
}
