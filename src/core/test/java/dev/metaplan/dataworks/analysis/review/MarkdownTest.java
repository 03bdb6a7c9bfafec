package dev.metaplan.dataworks.analysis.review;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.metaplan.dataworks.exchange.report.MarkdownReport;
import dev.metaplan.dataworks.testing.Playground;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The report fits a comment, and nothing that a user typed becomes markup. */
class MarkdownTest {
    private static final String TYPE = "kind: EntityType\nname: report\ndisplayName: Report\n";

    @TempDir
    Path folder;

    private static String entities(int number) {
        return IntStream.range(0, number)
                .mapToObj(i -> "---\n{kind: Entity, type: report, name: e%04d, comment: 说明 %d}\n".formatted(i, i))
                .collect(joining());
    }

    private static String html(String markdown) {
        return HtmlRenderer.builder().build().render(Parser.builder().build().parse(markdown));
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, 1001, 4096, MarkdownReport.DEFAULT_LIMIT})
    void leavesOutWholeEntriesAndSaysHowMany(int limit) {
        var project = new Playground(folder)
                .write("a.yaml", TYPE + "---\n{kind: Entity, type: report, name: zzz}")
                .commit()
                .write("a.yaml", TYPE + entities(2000));
        String markdown = MarkdownReport.of(project.diff("", "delete:**"), limit);

        long shown =
                markdown.lines().filter(line -> line.startsWith("#### create")).count();
        assertThat(markdown.length()).isBetween(limit - 600, limit);
        assertThat(markdown)
                .startsWith("## DataWorks diff: 2000 to create, 1 to delete")
                .contains("#### delete `entity/report/zzz`", "</details>")
                .endsWith("**Left out to fit a comment:** " + (2000 - shown) + " to create. See `diff.json`.\n");
        assertThat(markdown.lines()
                        .filter(line -> line.startsWith("+ comment: "))
                        .count())
                .isEqualTo(shown);
    }

    @Test
    void saysWhenADestructiveChangeDidNotFit() {
        var project = new Playground(folder)
                .write("a.yaml", TYPE + entities(100))
                .commit()
                .write("a.yaml", TYPE);
        assertThat(MarkdownReport.of(project.diff("", "delete:**"), 2000))
                .containsPattern(
                        "Left out to fit a comment:\\*\\* (\\d+) to delete \\(\\1 destructive, blocked or risky\\)");
    }

    @Test
    void aLongValueIsShownFromWhereItDiffers() {
        String start = TYPE + "description: " + "x".repeat(5000);
        var project =
                new Playground(folder).write("a.yaml", start + "old").commit().write("a.yaml", start + "new");
        project.diff("", "");
        assertThat(project.report("diff.md")).contains("xold\n+ description: ...x", "xnew\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<img src=x>",
                "</details>",
                "```",
                "`a` ``b``",
                "[link](http://x.example)",
                "**bold** _it_",
                "it's *a* 'b",
                "\"]) --> evil[\"",
                "%%{init}%%",
                "a | b \\",
                "&lt; %s $1"
            })
    void usersTextStaysText(String text) throws IOException {
        String quoted = new ObjectMapper().writeValueAsString(text + "\n```\n# heading");
        String job = Files.readString(Path.of("test/resources/diff/create/after/resources.yaml"))
                .replace(
                        "name: sync", "name: " + new ObjectMapper().writeValueAsString(text) + "\ndescription: before");
        var project = new Playground(folder).write("a.yaml", job).commit();
        project.write(
                "a.yaml",
                job.replace("before", quoted)
                        .replace("ods_${srcTableName}", quoted)
                        .replace("dw_holo", "other")
                        .replace("One row per order", quoted));
        assertThatThrownBy(() -> project.diff("", "")).hasMessageContaining("refuse");

        String markdown = project.report("diff.md");
        String html = html(markdown);
        assertThat(Pattern.compile("<(/?\\w+)")
                        .matcher(html)
                        .results()
                        .map(tag -> tag.group(1).replace("/", "")))
                .isSubsetOf("h2", "h3", "h4", "p", "strong", "code", "pre", "ul", "li", "details", "summary");
        assertThat(html).containsOnlyOnce("</details>").doesNotContain("<strong>bold");
        assertThat(html.replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&quot;", "\"")
                        .replace("&amp;", "&"))
                .contains("<code>job/" + text + "</code>");
        assertThat(markdown.lines()
                        .dropWhile(line -> !line.equals("flowchart LR"))
                        .skip(1)
                        .takeWhile(line -> !line.equals("```")))
                .isNotEmpty()
                .allMatch(
                        line -> line.matches(
                                "  n\\d+ (-->|-\\. no longer \\.->) n\\d+|  n\\d+[(\\[]+\"([\\p{L}\\p{N} .:_]|#\\d+;)*\"[)\\]]+"));
        assertThat(project.log().lines()).allMatch(line -> line.matches("\\[(INFO|WARNING|ERROR)] .*"));
    }

    @Test
    void nobodyIsMentioned() {
        String job = Playground.io(() -> Files.readString(Path.of("test/resources/diff/create/after/resources.yaml")));
        var project = new Playground(folder)
                .write("a.yaml", job)
                .commit()
                .write("a.yaml", job.replace("prefix", "'@team #12'").replace("ods_", "raw_"))
                .commit();
        project.edit("a.yaml", "raw_", "new_").diff("", "");

        assertThat(html(project.report("diff.md")).replaceAll("(?s)<code.*?</code>", ""))
                .contains("@\u2060team #\u206012")
                .doesNotContain("@team");
    }

    @Test
    void aCiBuildWithNoBaseIsWarned() {
        var project = new Playground(folder).write("a.yaml", TYPE).commit().variable("CI", "true");

        project.diff("", "");
        assertThat(project.log()).containsPattern("WARNING.*dataworks.base");
        assertThat(project.report("diff.md")).contains("dataworks.base");
        project.diff("main", "");
        assertThat(project.log()).doesNotContain("WARNING");
    }

    @Test
    void goesToTheJobSummaryToo() throws IOException {
        Path summary = Files.writeString(folder.resolve("summary.md"), "Earlier step\n");
        var project = new Playground(folder.resolve("project"))
                .write("a.yaml", TYPE)
                .commit()
                .write("a.yaml", TYPE + entities(1));
        project.variable("GITHUB_STEP_SUMMARY", summary.toString()).diff("", "");

        assertThat(Files.readString(summary)).isEqualTo("Earlier step\n" + project.report("diff.md") + "\n");
    }
}
