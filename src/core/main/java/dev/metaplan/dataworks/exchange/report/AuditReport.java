package dev.metaplan.dataworks.exchange.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.check.Audit;
import dev.metaplan.dataworks.analysis.flow.Hop;
import dev.metaplan.dataworks.analysis.settings.Conventions;
import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.exchange.sheet.Xlsx;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code audit.xlsx} and {@code audit.md}, which hold the same tables. */
public final class AuditReport {
    private static final int MOST_ROWS = 1_000_000;
    private static final int LONGEST_CELL = 15_000;
    private static final int WIDEST = 90;
    private static final Set<Rule> HIDING_FLOWS = Set.of(
            Rule.UNCHECKED_FLOW, Rule.MISSING_TABLE, Rule.MISSING_COLUMN, Rule.COLUMN_COUNT, Rule.UNMATCHED_PATTERN);

    private final Audit audit;
    private final String environment;
    private final List<Xlsx.Sheet> sheets = new ArrayList<>();
    private final List<Node> waivers;

    /** The findings are those that stand, and the waivers those that concern flows. */
    public AuditReport(Audit audit, String environment, List<Finding> findings, List<Node> waivers) {
        this.audit = audit;
        this.environment = environment;
        this.waivers = waivers;
        List<Audit.Classified> columns = audit.columns();
        add(
                "Classified columns",
                "Column, Classification, Places reached, Forbidden places",
                columns.stream().map(AuditReport::counts));
        add(
                "Where they go",
                "Column, Classification, Reaches, Policy, How, Path",
                columns.stream().flatMap(this::arrivals));
        add(
                "Masks",
                "Column, Masked from, Into, Function, Where",
                columns.stream().flatMap(AuditReport::masks));
        add("Declassified", "Column, Attribute, Reason, Where", declassified());
        add("Waivers", "Rule, Address, Reason, Where", waivers.stream().map(AuditReport::waiver));
        add("Not read", "Resource, Where, Why, May take", Stream.concat(unread(), gaps(findings)));
    }

    private static List<String> counts(Audit.Classified column) {
        return List.of(
                column.asset().address(),
                column.values(),
                places(column.arrivals(), arrival -> true),
                places(column.arrivals(), Audit.Arrival::forbidden));
    }

    private Stream<List<String>> arrivals(Audit.Classified column) {
        return column.arrivals().stream()
                .map(arrival -> List.of(
                        column.asset().address(),
                        column.values(),
                        arrival.hop().asset().address(),
                        verdict(arrival),
                        how(arrival.hop()),
                        arrival.hop().told()));
    }

    private static Stream<List<String>> masks(Audit.Classified column) {
        return column.masks().stream()
                .map(mask -> List.of(
                        column.asset().address(),
                        mask.edge().from().address(),
                        mask.edge().to().address(),
                        mask.functions(),
                        place(mask.edge().at())));
    }

    private Stream<List<String>> declassified() {
        return audit.declassified().stream()
                .map(end -> List.of(end.column().address(), end.attribute(), end.reason(), place(end.at())));
    }

    private static List<String> waiver(Node waiver) {
        return List.of(waiver.text("rule"), waiver.text("address"), waiver.text("reason"), place(waiver.at()));
    }

    private Stream<List<String>> unread() {
        return audit.unread().stream()
                .map(unread -> List.of(
                        unread.carrier().toString(),
                        place(unread.code().at()),
                        unread.code().why(),
                        unread.mayRead().map(Asset::address).orElse("")));
    }

    private Stream<List<String>> gaps(List<Finding> findings) {
        Set<Position> listed =
                audit.unread().stream().map(unread -> unread.code().at()).collect(toSet());
        return findings.stream()
                .filter(finding -> HIDING_FLOWS.contains(finding.rule()) && !listed.contains(finding.at()))
                .filter(finding -> finding.environments().isEmpty()
                        || finding.environments().contains(environment))
                .map(finding -> List.of(
                        Objects.requireNonNullElse(finding.address(), ""), place(finding.at()), finding.message(), ""));
    }

    private void add(String name, String headings, Stream<List<String>> cells) {
        List<List<String>> rows = cells.limit(MOST_ROWS + 1L)
                .map(row -> row.stream()
                        .map(cell -> SecretText.masked(Wording.shorten(cell, LONGEST_CELL)))
                        .toList())
                .toList();
        if (rows.size() > MOST_ROWS) {
            throw new Failure(
                    "The audit has more rows than the limit of " + MOST_ROWS + ". Audit fewer values at a time.");
        }
        List<SheetFormat.Column> columns = new ArrayList<>();
        for (String header : headings.split(", ", -1)) {
            columns.add(
                    new SheetFormat.Column(header, SheetFormat.width(header, columns.size(), rows, WIDEST), List.of()));
        }
        sheets.add(new Xlsx.Sheet(name, columns, rows));
    }

    private static String places(List<Audit.Arrival> arrivals, Predicate<Audit.Arrival> wanted) {
        return Long.toString(arrivals.stream()
                .filter(wanted)
                .map(arrival -> arrival.hop().asset())
                .distinct()
                .count());
    }

    private String verdict(Audit.Arrival arrival) {
        Edge edge = arrival.hop().edge();
        Predicate<Node> waives = waiver ->
                Conventions.waives(waiver, Rule.FORBIDDEN_FLOW, edge.carrier().toString(), edge.at());
        return !arrival.forbidden() ? "" : waivers.stream().anyMatch(waives) ? "forbidden, waived" : "forbidden";
    }

    private static String how(Hop hop) {
        return Wording.word(hop.way().stream().map(step -> step.edge().how()).reduce(How.IDENTITY, How::then));
    }

    private static String place(Position at) {
        return at.file() + ":" + at.line();
    }

    /** In a few sentences. */
    public List<String> summary() {
        List<Audit.Arrival> arrivals = audit.columns().stream()
                .flatMap(column -> column.arrivals().stream())
                .toList();
        long columns =
                audit.columns().stream().map(Audit.Classified::asset).distinct().count();
        String others = sheets.stream()
                .skip(2)
                .map(sheet -> sheet.name() + ": " + sheet.rows().size() + ".")
                .collect(joining(" "));
        return Stream.of(
                        "As declared for " + environment + ". Classified means: " + audit.subject() + ".",
                        "Classified columns: " + columns + ". Places that they reach: " + places(arrivals, any -> true)
                                + ", of which forbidden: " + places(arrivals, Audit.Arrival::forbidden) + ".",
                        others)
                .map(line -> Wording.oneLine(SecretText.masked(line)))
                .toList();
    }

    public void writeWorkbook(OutputStream out) throws IOException {
        var about = new Xlsx.Sheet(
                "Summary",
                List.of(new SheetFormat.Column("Where classified data goes", WIDEST, List.of())),
                summary().stream().map(List::of).toList());
        Xlsx.writeReport(out, Lists.concat(List.of(about), sheets));
    }

    public String markdown() {
        var text = new StringBuilder("# Where classified data goes\n\n");
        summary().forEach(line -> text.append(Markdown.escaped(line)).append("\n\n"));
        for (Xlsx.Sheet sheet : sheets) {
            text.append("## ").append(sheet.name()).append("\n\n");
            List<String> headers =
                    sheet.columns().stream().map(SheetFormat.Column::header).toList();
            text.append(sheet.rows().isEmpty() ? "None.\n\n" : Markdown.table(headers, sheet.rows()));
        }
        return text.toString().stripTrailing() + "\n";
    }
}
