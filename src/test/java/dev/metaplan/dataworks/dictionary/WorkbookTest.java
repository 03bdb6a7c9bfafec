package dev.metaplan.dataworks.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.finding.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to xlsx. */
class WorkbookTest extends SheetStory {
    @Test
    void theWorkbookIsLaidOutForPeople() throws IOException {
        export("d.xlsx");
        try (var zip = new ZipFile(folder.resolve("d.xlsx").toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains(
                            "state=\"frozen\"",
                            "<autoFilter ref=\"A1:E4\"",
                            "sqref=\"D2:D4\"",
                            "type=\"list\"",
                            "customWidth",
                            "topLeftCell=\"B2\"")
                    .doesNotContain("\"null\"");
        }
        run("d.xlsx", "true", "");
        assertThat(project.log()).contains("0 applied, 3 unchanged").doesNotContain("Not imported");
    }

    @Test
    void aCellThatTheSpreadsheetHasTurnedIntoADateIsNotGuessed() throws IOException {
        try (var out = Files.newOutputStream(folder.resolve("d.xlsx"));
                var workbook = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Mine");
            List<String> addresses =
                    List.of("address", PHONE, "column/lake/main/shop/users/id", "table/lake/main/shop/users");
            IntStream.range(0, 4).forEach(row -> sheet.value(row, 0, addresses.get(row)));
            sheet.value(0, 1, "comment");
            sheet.value(1, 1, LocalDate.of(2026, 1, 2));
            sheet.style(1, 1).format("d-mmm").set();
            sheet.value(2, 1, 42);
            sheet.formula(3, 1, "A1");
            sheet.hideColumn(1);
        }
        assertThatThrownBy(() -> run("d.xlsx", "true", "")).hasMessageContaining("2 rows");
        assertThat(project.log())
                .contains(
                        "Mine, row 2, column B (comment): The spreadsheet has turned it into a date",
                        "row 4, column B (comment): It holds an error, or a formula");
        assertThat(project.read("users.yaml")).isEqualTo(USERS.replace("Number", "\"42\""));
    }

    @ParameterizedTest
    @CsvSource({
        "xl/worksheets/sheet1.xml, <c/>, 129, limit of 128 MB",
        "xl/sharedStrings.xml, <si/>, 41, limit of 40 MB",
        "xl/worksheets/sheet1.xml, a, 2, A cell"
    })
    void aWorkbookThatUnpacksPastALimitIsRefused(String entry, String filler, int megabytes, String message)
            throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("d.xlsx")))) {
            zip.setLevel(1);
            zip.putNextEntry(new ZipEntry(entry));
            byte[] megabyte = filler.repeat((1 << 20) / filler.length() + 1).getBytes(UTF_8);
            for (int i = 0; i < megabytes; i++) {
                zip.write(megabyte);
            }
        }
        assertThatThrownBy(() -> run("d.xlsx", "true", ""))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }
}
