package dev.metaplan.dataworks.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.metaplan.dataworks.finding.Failure;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.schema.Column;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** A workbook with one sheet of rows, and a hidden one that holds the drop-down lists. */
record Xlsx() implements SheetFormat {
    private static final String TEXT_FORMAT = "@";
    private static final Set<String> PLAIN_FORMATS = Set.of("general", TEXT_FORMAT, "0");
    // The format writes a character that XML lacks as _x000D_, and an underscore that would start such a code likewise.
    private static final Pattern CODE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern NEEDS_CODE =
            Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");
    private static final int ROWS_IN_MEMORY = 1000;

    @Override
    public void write(Path file, List<Column> columns, List<List<String>> rows) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
                var workbook = new Workbook(out, "dataworks-maven-plugin", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Dictionary");
            Worksheet lists = workbook.newWorksheet("Lists");
            lists.setVisibilityState(VisibilityState.HIDDEN);
            sheet.freezePane(1, 1);
            sheet.setAutoFilter(0, 0, rows.size(), columns.size() - 1);
            for (int i = 0; i < columns.size(); i++) {
                layOut(sheet, lists, i, columns.get(i), rows.size());
            }
            for (int row = 1; row <= rows.size(); row++) {
                for (int i = 0; i < columns.size(); i++) {
                    put(sheet, row, i, rows.get(row - 1).get(i));
                }
                if (row % ROWS_IN_MEMORY == 0) {
                    sheet.flush();
                }
            }
            sheet.finish();
        }
    }

    private static void layOut(Worksheet sheet, Worksheet lists, int index, Column column, int rows) {
        sheet.width(index, column.width());
        // What is typed into a text cell stays text.
        sheet.style(index)
                .format(TEXT_FORMAT)
                .verticalAlignment("top")
                .wrapText(true)
                .set();
        sheet.value(0, index, column.header());
        sheet.style(0, index).format(TEXT_FORMAT).bold().fillColor("DDE6F0").set();
        for (int i = 0; i < column.choices().size(); i++) {
            put(lists, i, index, column.choices().get(i));
        }
        if (!column.choices().isEmpty() && rows > 0) {
            sheet.range(1, index, rows, index)
                    .validateWithList(lists.range(0, index, column.choices().size() - 1, index))
                    .allowBlank(true)
                    .showErrorMessage(true)
                    .errorTitle("Not in the list")
                    .error("The import takes only the values of the drop-down list.");
        }
    }

    private static void put(Worksheet sheet, int row, int column, String text) {
        if (!text.isEmpty()) {
            // Reading takes a guard away, as the sheet may have been a CSV file once.
            String guarded = text.startsWith("'") ? TextGuard.guarded(text) : text;
            sheet.value(
                    row,
                    column,
                    NEEDS_CODE
                            .matcher(guarded)
                            .replaceAll(found ->
                                    "_x%04X_".formatted((int) found.group().charAt(0))));
            sheet.style(row, column)
                    .format(TEXT_FORMAT)
                    .verticalAlignment("top")
                    .wrapText(true)
                    .set();
        }
    }

    @Override
    public void checkSize(Path file) throws IOException {
        WorkbookSize.check(file);
    }

    @Override
    public void read(Path file, Predicate<Line> isHeader, Consumer<Line> lines) throws IOException {
        checkSize(file);
        try (var workbook = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true))) {
            for (Sheet sheet : workbook.getSheets()
                    .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
                    .toList()) {
                try (Stream<Row> rows = sheet.openStream()) {
                    rows.forEach(row -> lines.accept(new Line(
                            sheet.getName(),
                            row.getRowNum(),
                            row.stream().map(Xlsx::cell).toList())));
                }
            }
        } catch (Failure e) {
            throw e;
        } catch (RuntimeException e) {
            // The library has no exception of its own for most damage.
            throw new Failure(
                    file.getFileName() + " cannot be read as a workbook. Open it and save it as .xlsx again.", e);
        }
    }

    private static Cell cell(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null || cell.getType() == CellType.EMPTY) {
            return Cell.EMPTY;
        } else if (cell.getType() == CellType.ERROR
                || (cell.getType() == CellType.FORMULA && cell.getValue() == null)) {
            return new Cell("", "It holds an error, or a formula with no result. Type the text itself.");
        } else if (cell.getValue() instanceof BigDecimal number) {
            return PLAIN_FORMATS.contains(requireNonNullElse(cell.getDataFormatString(), TEXT_FORMAT)
                            .toLowerCase(Locale.ROOT))
                    ? new Cell(number.stripTrailingZeros().toPlainString(), "")
                    : new Cell(
                            "",
                            "The spreadsheet has turned it into a date or a formatted number. Format the cell as text, and type it again.");
        }
        String text = CODE.matcher(cell.getText())
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
        return new Cell(TextGuard.unguarded(text), "");
    }
}
