package dev.metaplan.dataworks.exchange.report;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code diff.md} and {@code plan.md}. They fit a pull-request comment by leaving out whole entries, the least grave first. */
public final class MarkdownReport {
    public static final int DEFAULT_LIMIT = 65_536;
    public static final int LEAST_LIMIT = 1000;

    private static final int MOST_REMARKS = 25;
    private static final int SHORTEST_ENTRY = 20;
    // Room for the headings, the fold and the line that says what was left out.
    private static final int FRAME = 450;

    private final Report report;
    private final List<Report.Item> omitted = new ArrayList<>();
    private int room;

    private MarkdownReport(Report report, int limit) {
        this.report = report;
        this.room = limit - FRAME;
    }

    public static String of(Report report, int limit) {
        if (limit < LEAST_LIMIT) {
            throw new Failure("dataworks.markdownLimit must be at least " + LEAST_LIMIT + ".");
        }
        return new MarkdownReport(report, limit).render();
    }

    private String render() {
        long refused = report.items().stream()
                .filter(item -> item.change().isRefused())
                .count();
        String head = take("## DataWorks " + report.goal() + ": " + report.totals() + "\n\n")
                + take(refused == 0 ? "" : "**A deploy would refuse " + count(refused, "change") + ".**\n\n")
                + take(Markdown.prose(report.summary()) + "\n\n");
        Comparator<Report.Item> gravestFirst = Comparator.comparing(
                        (Report.Item item) -> !item.change().isRefused())
                .thenComparing(item -> !item.change().action().destroys());
        List<String> grave = entries(report.items().stream()
                .filter(Report.Item::isGrave)
                .sorted(gravestFirst)
                .toList());
        String picture = take(FlowPicture.of("Affected flows", report.flows()));
        List<String> notes = report.notes().stream()
                .map(note -> take("> " + Markdown.prose(note) + "\n\n"))
                .toList();
        List<Report.Item> others =
                report.items().stream().filter(item -> !item.isGrave()).toList();
        List<String> rest = entries(others);
        long folded =
                others.size() - omitted.stream().filter(item -> !item.isGrave()).count();
        String fold =
                "<details><summary>" + count(folded, grave.isEmpty() ? "change" : "other change") + "</summary>\n\n";
        String body =
                section("### Destructive, blocked or risky\n\n", grave, "") + section(fold, rest, "</details>\n\n");
        boolean extrasLeftOut =
                notes.contains("") || (picture.isEmpty() && !report.flows().isEmpty());
        return (head + body + picture + String.join("", notes) + leftOut(extrasLeftOut)).stripTrailing() + "\n";
    }

    private static String section(String start, List<String> entries, String end) {
        return entries.isEmpty() ? "" : start + String.join("", entries) + end;
    }

    /** The text if there is room for all of it, or nothing. */
    private String take(String text) {
        if (text.length() > room) {
            return "";
        }
        room -= text.length();
        return text;
    }

    private List<String> entries(List<Report.Item> items) {
        List<String> taken = new ArrayList<>();
        ChangeGroup last = null;
        for (ChangeGroup group : ChangeGroup.of(items)) {
            String entry = room < SHORTEST_ENTRY ? "" : take(entry(group, group.after(last)));
            if (entry.isEmpty()) {
                omitted.addAll(group.members());
            } else {
                taken.add(entry);
                last = group;
            }
        }
        return taken;
    }

    private String leftOut(boolean extras) {
        long grave = omitted.stream().filter(Report.Item::isGrave).count();
        List<String> parts = new ArrayList<>();
        if (!omitted.isEmpty()) {
            parts.add(report.totalsOf(omitted) + (grave == 0 ? "" : " (" + grave + " destructive, blocked or risky)"));
        }
        if (extras) {
            parts.add("the picture or notes");
        }
        return parts.isEmpty()
                ? ""
                : "**Left out to fit a comment:** " + String.join("; ", parts) + ". See `" + report.goal()
                        + ".json`.\n";
    }

    private String entry(ChangeGroup group, Report.Item item) {
        Change change = item.change();
        var text = new StringBuilder("#### " + Wording.word(change.action()) + " " + group.title(Markdown::code)
                + Markdown.prose(item.where()) + "\n\n");
        text.append(
                group.names().size() > 1
                        ? group.names().stream().map(Markdown::code).collect(joining(", ", "", "\n\n"))
                        : "");
        List<String> lines = FieldLines.of(change);
        text.append(lines.isEmpty() ? "" : Markdown.block("diff", lines));
        for (Remark.Topic topic : Remark.Topic.values()) {
            List<String> remarks = change.remarks(topic);
            String start = "- **" + topic.label() + ":** ";
            if (!topic.listsNames()) {
                ConsoleReport.limited(remarks, MOST_REMARKS, Markdown::prose)
                        .forEach(remark -> text.append(start).append(remark).append("\n"));
            } else if (!remarks.isEmpty()) {
                List<String> names = ConsoleReport.limited(remarks, MOST_REMARKS, Markdown::code);
                text.append(start).append(String.join(", ", names)).append("\n");
            }
        }
        text.append(change.remarks().isEmpty() ? "" : "\n");
        return text
                + consent("Needs consent", report.consentLines(group, Change::missing))
                + consent("Needs consent if the job is running", report.consentLines(group, Change::advised));
    }

    private static String consent(String heading, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : "**" + heading + ".** Add under `allow:` in `" + SourceDirectory.PROJECT_FILE + "`:\n\n"
                        + Markdown.block("yaml", lines);
    }
}
