package dev.metaplan.dataworks.analysis.review;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.exchange.report.Markdown;
import dev.metaplan.dataworks.exchange.report.MarkdownReport;
import dev.metaplan.dataworks.exchange.report.Report;
import dev.metaplan.dataworks.model.call.Check;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Effect;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever users type, a CommonMark parser finds only our own markup in the reports. */
class MarkdownPropertiesTest {
    private static final List<String> PIECES = List.of(
            "'",
            "'",
            "'",
            "\"",
            "`",
            "``",
            " ",
            "\\",
            "<b>",
            "<!--",
            "[a](b)",
            "![",
            "*a*",
            "_a_",
            "&amp;",
            "|",
            "\n",
            "# ",
            "- ",
            "a",
            "<http://a.example>",
            "~~~");

    private static String text(Random random) {
        return random.ints(random.nextInt(12), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());
    }

    private static List<String> tags(String markdown) {
        List<Extension> tables = List.of(TablesExtension.create());
        String html = HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(markdown));
        return Pattern.compile("<(/?[\\w!]+)")
                .matcher(html)
                .results()
                .map(tag -> tag.group(1))
                .filter(tag -> !tag.endsWith("code"))
                .toList();
    }

    private static String report(String goal, Supplier<String> text) {
        var field = new FieldChange(
                List.of("a"), text.get(), Scalar.of(text.get()), Scalar.of(text.get()), Effect.UPDATE, false);
        List<Remark> remarks = Stream.of(Remark.Topic.values())
                .map(topic -> new Remark(topic, "A " + text.get() + " " + Wording.quote(text.get()) + text.get()))
                .toList();
        var change = new Change(
                new Address("job", text.get()),
                Action.UPDATE,
                List.of(field),
                List.of(Consent.Verb.REPLACE),
                List.of(Consent.Verb.RESTART),
                remarks);
        return MarkdownReport.of(
                new Report(
                        goal,
                        "A " + text.get(),
                        List.of(Report.Item.of(change, "prod")),
                        List.of("A " + text.get()),
                        List.of(new PicturedFlow(text.get(), text.get(), text.get(), false)),
                        Mapping.empty()),
                MarkdownReport.DEFAULT_LIMIT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff", "plan", "drift"})
    void aReportOfChanges(String goal) {
        var random = new Random(goal.hashCode());
        List<String> plain = tags(report(goal, () -> "a"));
        for (int i = 0; i < 1000; i++) {
            String markdown = report(goal, () -> text(random));
            assertThat(tags(markdown)).as(markdown).isEqualTo(plain);
        }
    }

    @Test
    void doctorsTable() {
        var random = new Random(1);
        Function<String, String> table =
                detail -> String.join("\n", Check.table(List.of(Check.failed("Region", detail)), Markdown::escaped));
        for (int i = 0; i < 1000; i++) {
            String markdown = table.apply(text(random));
            assertThat(tags(markdown)).as(markdown).isEqualTo(tags(table.apply("a")));
        }
    }
}
