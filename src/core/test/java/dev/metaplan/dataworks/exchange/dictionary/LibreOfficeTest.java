package dev.metaplan.dataworks.exchange.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.Mapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An exported sheet that LibreOffice saves again, unedited, changes nothing. It needs {@code soffice} on the path. */
@Tag("slow")
class LibreOfficeTest extends SheetStory {
    private static final List<String> TEXTS = List.of(
            "注册客户",
            "繁體字",
            "𠮷野家 😀",
            "한국어",
            "España, Œuvre, Łódź",
            "5 € — “net” …",
            "© ™ ½ m² µ",
            "a·b・c―d～e〜f",
            "￥ ¥ ￠ ¢ £",
            "no\u00a0break",
            "zero\u200bwidth",
            "soft\u00adhyphen",
            "e\u0301",
            "❤\ufe0f",
            "是否有效？",
            "Really?",
            "=1+1",
            "+86",
            "-",
            "@home",
            "007",
            "1e3",
            "1,000",
            "1.50",
            "110101199003071234",
            "2026-01-02",
            "2026年1月2日",
            "1-2",
            "1/2",
            "12:30",
            "Mar-5",
            "50%",
            "(5)",
            "$5",
            "TRUE",
            "#N/A",
            "'007",
            "'tis",
            "\"quoted\"",
            "a,\"b\";c",
            "two\nlines",
            "gap\n\nbetween",
            "two  spaces",
            "tab\there",
            "_x0041_",
            "bell\u0007",
            "<&>",
            "https://example.com/a?b=1",
            "long ".repeat(2000).strip());
    private static final String CSV = "csv:Text - txt - csv (StarCalc):";
    // LibreOffice's numbers for the encodings, and what a user would then name.
    private static final Map<String, List<String>> ENCODINGS = new TreeMap<>(Map.of(
            "76", List.of(""),
            "65535", List.of("UTF-16"),
            "67", List.of("MS936"),
            "85", List.of("GB18030"),
            "68", List.of("MS950"),
            "64", List.of("windows-31j"),
            "1", List.of("windows-1252"),
            "12", List.of("ISO-8859-1"),
            "11", List.of("")));

    @TempDir
    static Path profile;

    private String before;

    @BeforeEach
    void exportAwkwardTexts() {
        project.write(
                "texts.json",
                tableOf(
                        "texts",
                        TEXTS.size(),
                        i -> Mapping.empty()
                                .with("type", "DECIMAL(10,2)")
                                .with("comment", TEXTS.get(i))
                                .with("customAttributes", Mapping.empty().with("pii", "Private"))));
        before = Playground.textBelow(project.file(""));
        export("workbook.xlsx");
        export("text.csv");
    }

    /** Opens the files and saves them into a folder of their own. */
    private List<String> saved(List<String> files, String filter) throws IOException, InterruptedException {
        Path to = Files.createTempDirectory(folder, "saved");
        List<String> results = new ArrayList<>();
        for (String file : files) {
            List<String> command = new ArrayList<>(List.of(
                    "soffice",
                    "-env:UserInstallation=" + profile.toUri(),
                    "--headless",
                    "--convert-to",
                    filter,
                    "--outdir",
                    to.toString()));
            if (file.endsWith(".csv")) {
                // Commas, double quotes and UTF-8, with dates and other special numbers recognised.
                command.add("--infilter=Text - txt - csv (StarCalc):44,34,76,1,,0,false,true");
            }
            command.add(folder.resolve(file).toString());
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            Path result =
                    to.resolve(Path.of(file).getFileName().toString().replaceFirst("\\w+$", filter.split(":", -1)[0]));
            assertThat(process.waitFor()).as(output).isZero();
            assertThat(result).as(output).isNotEmptyFile();
            results.add(result.toString());
        }
        return results;
    }

    private List<String> saved(String filter) throws IOException, InterruptedException {
        return saved(List.of("workbook.xlsx", "text.csv"), filter);
    }

    private void assertUnchanged(String file, String encoding) {
        assertThat(project.outputOf(() -> run(file, "true", encoding)))
                .as(file + " " + encoding)
                .contains("0 applied, " + (TEXTS.size() + 4) + " unchanged, 0 in conflict, 0 wrong");
        assertThat(Playground.textBelow(project.file(""))).isEqualTo(before);
    }

    @Test
    void asAWorkbook() throws IOException, InterruptedException {
        for (String file : saved("xlsx")) {
            assertUnchanged(file, "");
            export(file);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ods", "xls"})
    void byWayOfAnotherFormat(String format) throws IOException, InterruptedException {
        List<String> others = saved(format);
        assertThatThrownBy(() -> run(others.get(0), "true", "")).hasMessageContaining("Save it as .xlsx or .csv");
        saved(others, "xlsx").forEach(file -> assertUnchanged(file, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"59,34,76", "9,34,76", "44,34,76,1,,0,true"})
    void withSemicolonsTabsOrQuotesEverywhere(String options) throws IOException, InterruptedException {
        saved(CSV + options).forEach(file -> assertUnchanged(file, ""));
    }

    static Set<String> encodings() {
        return ENCODINGS.keySet();
    }

    @ParameterizedTest
    @MethodSource("encodings")
    void inAnyEncoding(String number) throws IOException, InterruptedException {
        for (String file : saved(CSV + "44,34," + number)) {
            ENCODINGS.get(number).forEach(name -> assertUnchanged(file, name));
            // With another encoding named, or none, it may be refused.
            for (String name : List.of("", "MS936", "MS950", "ISO-8859-1")) {
                project.outputOf(() -> run(file, "true", name));
                assertThat(Playground.textBelow(project.file("")))
                        .as(number + " as " + name)
                        .isEqualTo(before);
            }
        }
    }
}
