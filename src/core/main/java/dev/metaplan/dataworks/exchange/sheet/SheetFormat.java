package dev.metaplan.dataworks.exchange.sheet;

import dev.metaplan.dataworks.text.finding.Failure;
import java.io.IOException;
import java.io.OutputStream;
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
    int MOST_COLUMNS = 1_000;

    /** The choices are those of a drop-down list, if it has one. */
    record Column(String header, int width, List<String> choices) {}

    /**
     * A cell's text, or why it has none that can be trusted.
     *
     * @param covered it is hidden under merged cells, and so was not emptied
     */
    record Cell(String text, String problem, boolean covered) {
        static final Cell EMPTY = of("");
        static final Cell COVERED = new Cell("", "", true);

        static Cell of(String text) {
            return new Cell(text, "", false);
        }

        static Cell unreadable(String problem) {
            return new Cell("", problem, false);
        }

        public boolean isFilled() {
            return !text.isBlank() || !problem.isEmpty();
        }
    }

    /**
     * One row.
     *
     * @param number counts from 1, as a spreadsheet shows it
     * @param delimited only commas or the like say where its cells are, so one too many shifts them
     * @param charset has the characters that the file could hold when it was saved
     */
    record Line(String sheet, int number, List<Cell> cells, boolean delimited, Charset charset) {
        public Cell cell(int index) {
            return index >= 0 && index < cells.size() ? cells.get(index) : Cell.EMPTY;
        }
    }

    /** By its extension. The charset is for reading CSV. */
    static Optional<SheetFormat> of(Path file, Charset charset) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "xlsx" -> Optional.of(new Xlsx());
            case "csv" -> Optional.of(new Csv(charset));
            case "xls", "xlsb", "xlsm", "ods", "fods", "et", "numbers" ->
                throw new Failure(
                        file.getFileName() + " is in a format that is not supported. Save it as .xlsx or .csv.");
            default -> Optional.empty();
        };
    }

    /** Refuses a cell that holds something and is too far to the right. The column counts from 0. */
    static void checkColumn(String sheet, int row, int column) {
        if (column >= MOST_COLUMNS) {
            throw new Failure(sheet + ", row " + row + " has something in its column " + (column + 1)
                    + ", past the limit of " + MOST_COLUMNS + " columns. Empty that cell.");
        }
    }

    void write(OutputStream out, List<Column> columns, List<List<String>> rows) throws IOException;

    /**
     * Gives each line that holds something, of each visible sheet in turn. The test for a header lets a format tell how
     * its lines are cut.
     *
     * @return what else people have put into the file, such as {@code the hidden sheet 'Notes'}
     */
    List<String> read(Path file, Predicate<Line> isHeader, Consumer<Line> lines) throws IOException;

    /** Refuses a file that is too large to read. */
    void checkSize(Path file) throws IOException;
}
