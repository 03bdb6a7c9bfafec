package dev.metaplan.dataworks.exchange.sheet;

import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sort of file that spreadsheets open. Every cell is text, whatever it looks like. */
public sealed interface SheetFormat permits Csv, Xlsx {
    int MOST_ROWS = 200_000;
    int MOST_COLUMNS = 1_000;

    /** The choices are those of a drop-down list, if it has one. */
    record Column(String header, int width, List<String> choices) {}

    /** Why a cell of a workbook has no text that can be trusted. */
    enum Defect {
        FAILED("It holds an error, or a formula with no result", "Type the text itself."),
        FORMATTED(
                "The spreadsheet has turned it into a date or a formatted number",
                "Format the cell as text, and type it again."),
        ZERO("Its formula gives 0, which is also what it gives for an empty cell", "Type the text itself."),
        /** It matters only where the cell had a value. */
        BLANK(
                "Its formula gives nothing, as a lookup does that finds no match",
                "To clear the value, delete the formula.");

        private final String message;
        private final String hint;

        Defect(String message, String hint) {
            this.message = message;
            this.hint = hint;
        }
    }

    /** A covered cell is hidden under merged cells, and so was not emptied. */
    record Cell(String text, @Nullable Defect defect, boolean covered) {
        static final Cell EMPTY = of("");
        static final Cell COVERED = new Cell("", null, true);

        static Cell of(String text) {
            return new Cell(text, null, false);
        }

        static Cell unreadable(Defect defect) {
            return new Cell("", defect, false);
        }

        public boolean isFilled() {
            return !text.isBlank() || (defect != null && defect != Defect.BLANK);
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

        /** A mistake in one cell. Its position has the sheet for a file, the row for a line, and counts cells from 1. */
        public Finding finding(int index, Rule rule, String message, String hint) {
            var at = new Position(sheet, number, index + 1, number, index + 2);
            return Finding.of(rule, at, message, hint).withSeverity(Severity.ERROR);
        }

        public Optional<Finding> defect(int index) {
            return Optional.ofNullable(cell(index).defect())
                    .map(defect -> finding(index, Rule.WRONG_TYPE, defect.message, defect.hint));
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

    /** Of a column that fits its cells. A Chinese character is as wide as two letters, and a header needs room for its filter. */
    static int width(String header, int column, List<List<String>> rows, int most) {
        int widest = header.length() + 6;
        for (List<String> row : rows) {
            IntStream start = row.get(column).chars().limit(most);
            widest = Math.max(widest, start.map(each -> each > 0x2e7f ? 2 : 1).sum() + 2);
        }
        return Math.min(most, widest);
    }

    static void checkBytes(long bytes, long megabytes, String subject) {
        if (bytes > megabytes << 20) {
            throw new Failure(subject + " larger than the limit of " + megabytes
                    + " MB. Export it in parts, with dataworks.only.");
        }
    }

    static void checkRows(int rows, String subject) {
        if (rows > MOST_ROWS) {
            throw new Failure(subject + " has more than the limit of " + MOST_ROWS
                    + " rows. Export it in parts, with dataworks.only.");
        }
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
