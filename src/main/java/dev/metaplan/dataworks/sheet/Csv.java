package dev.metaplan.dataworks.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.finding.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.sf.jsqlparser.schema.Column;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

/** It is written as UTF-8 with a byte order mark, without which Excel garbles Chinese. */
record Csv(Charset charset) implements SheetFormat {
    private static final long MOST_MEGABYTES = 32;
    private static final int HEADER_WITHIN = 100;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    @Override
    public void write(Path file, List<Column> columns, List<List<String>> rows) throws IOException {
        try (var printer =
                new CSVPrinter(Files.newBufferedWriter(file, UTF_8).append(BYTE_ORDER_MARK), CSVFormat.EXCEL)) {
            printer.printRecord(columns.stream().map(Column::header).map(TextGuard::guarded));
            for (List<String> row : rows) {
                printer.printRecord(row.stream().map(TextGuard::guarded));
            }
        }
    }

    @Override
    public void checkSize(Path file) throws IOException {
        if (Files.size(file) > MOST_MEGABYTES << 20) {
            throw new Failure("The sheet is larger than the limit of " + MOST_MEGABYTES
                    + " MB. Export it in parts, with dataworks.only.");
        }
    }

    @Override
    public void read(Path file, Predicate<Line> isHeader, Consumer<Line> lines) throws IOException {
        checkSize(file);
        String name = String.valueOf(file.getFileName());
        String text;
        try {
            text = Files.readString(file, charset);
        } catch (CharacterCodingException e) {
            throw new Failure(
                    name + " is not " + charset
                            + ". Name its encoding, as in -Ddataworks.encoding=GB18030, or save it as CSV UTF-8.",
                    e);
        }
        if (text.indexOf('\0') >= 0) {
            throw new Failure(
                    name + " is not " + charset + " text. If it is UTF-16, say so with -Ddataworks.encoding=UTF-16LE.");
        }
        // Spreadsheets in much of Europe part cells with semicolons.
        char delimiter = Stream.of(',', ';', '\t')
                .filter(candidate ->
                        text.lines().limit(HEADER_WITHIN).anyMatch(line -> isHeader(line, candidate, isHeader)))
                .findFirst()
                .orElse(',');
        try (CSVParser parser = parse(text, delimiter)) {
            parser.forEach(record -> lines.accept(line(name, record)));
        } catch (UncheckedIOException e) {
            throw new Failure(
                    name + " is not valid CSV: " + requireNonNull(e.getCause()).getMessage()
                            + ". Look for a quotation mark that is not closed.",
                    e);
        }
    }

    private static boolean isHeader(String text, char delimiter, Predicate<Line> isHeader) {
        try (CSVParser parser = parse(text, delimiter)) {
            return parser.stream().anyMatch(record -> isHeader.test(line("", record)));
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    private static CSVParser parse(String text, char delimiter) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        return CSVParser.parse(text.indexOf(BYTE_ORDER_MARK) == 0 ? text.substring(1) : text, format);
    }

    private static Line line(String name, CSVRecord record) {
        return new Line(
                name,
                (int) record.getRecordNumber(),
                record.stream()
                        .map(text -> new Cell(TextGuard.unguarded(text), ""))
                        .toList());
    }
}
