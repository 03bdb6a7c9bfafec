package dev.metaplan.dataworks.sheet;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A sort of file that spreadsheets open. Every cell is text, whatever it looks like. */
public sealed interface SheetFormat permits Csv, Xlsx {
    int MOST_ROWS = 200_000;

    /** The choices are those of a drop-down list, if it has one. */
    record Column(String header, int width, List<String> choices) {}

    /** A cell's text, or why it has none that can be trusted. */
    record Cell(String text, String problem) {
        public static final Cell EMPTY = new Cell("", "");
    }

    /** The number counts from 1, as a spreadsheet shows it. */
    record Line(String sheet, int number, List<Cell> cells) {
        public Cell cell(int index) {
            return index >= 0 && index < cells.size() ? cells.get(index) : Cell.EMPTY;
        }
    }

    /** By its extension. The charset is for reading CSV. */
    static Optional<SheetFormat> of(Path file, Charset charset) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".xlsx")
                ? Optional.of(new Xlsx())
                : name.endsWith(".csv") ? Optional.of(new Csv(charset)) : Optional.empty();
    }

    void write(Path file, List<Column> columns, List<List<String>> rows) throws IOException;

    /** Gives each line of each visible sheet in turn. The test for a header lets a format tell how its lines are cut. */
    void read(Path file, Predicate<Line> isHeader, Consumer<Line> lines) throws IOException;

    /** Refuses a file that is too large to read. */
    void checkSize(Path file) throws IOException;
}
