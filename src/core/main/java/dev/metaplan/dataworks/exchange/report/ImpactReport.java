package dev.metaplan.dataworks.exchange.report;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.flow.Neighbourhood;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code impact.json}, {@code impact.md} and the console's text. For people, shards are told once. */
public record ImpactReport(Neighbourhood found, String environment) {
    private static final int MOST_LINES = 200;
    private static final int SUMMARISED_FROM = 20;
    private static final int ROWS_ON_THE_CONSOLE = 10;

    private record Line(String names, String via, String labels) {
        String text(UnaryOperator<String> escape) {
            return names
                    + (labels.isEmpty() ? "" : " (" + escape.apply(labels) + ")")
                    + (via.isEmpty() ? "" : ", via " + via);
        }
    }

    public Node json() {
        return Hidden.secretsIn(
                "",
                JsonReport.VERSIONED
                        .with("of", found.of())
                        .with("environment", environment)
                        .with("downstream", json(found.downstream()))
                        .with("upstream", json(found.upstream())));
    }

    private static Node json(List<Neighbourhood.Entry> entries) {
        return Sequence.of(entries.stream().map(ImpactReport::json).toList());
    }

    private static Node json(Neighbourhood.Entry entry) {
        Map<String, Node> labels = new LinkedHashMap<>();
        entry.labels().forEach((name, values) -> labels.put(name, Scalar.of(String.join(", ", values))));
        return Mapping.empty()
                .with("address", entry.address())
                .with("via", Sequence.ofTexts(entry.via()))
                .with("customAttributes", labels.isEmpty() ? Scalar.ABSENT : Mapping.of(labels));
    }

    /** Empty where the list itself is short. */
    private List<List<String>> byTable() {
        return found.downstream().size() < SUMMARISED_FROM
                ? List.of()
                : found.dependants().stream()
                        .map(table -> List.of(
                                SecretText.masked(table.table()), ownerOf(table), Long.toString(table.columns())))
                        .toList();
    }

    private List<List<String>> byOwner() {
        return Alike.by(found.dependants(), ImpactReport::ownerOf)
                .sorted(Comparator.<List<Neighbourhood.Dependant>>comparingInt(List::size)
                        .reversed()
                        .thenComparing(tables -> ownerOf(tables.get(0))))
                .map(tables -> List.of(
                        ownerOf(tables.get(0)),
                        Integer.toString(tables.size()),
                        Long.toString(tables.stream()
                                .mapToLong(Neighbourhood.Dependant::columns)
                                .sum())))
                .toList();
    }

    private static String ownerOf(Neighbourhood.Dependant table) {
        return table.owner().isEmpty() ? "(no owner)" : SecretText.masked(table.owner());
    }

    public void print(Log log) {
        List<List<String>> tables = byTable();
        if (!tables.isEmpty()) {
            log.info(Wording.oneLine(found.of() + " reaches " + count(tables.size(), "table") + "."));
            log.info("By owner:");
            print(byOwner(), ROWS_ON_THE_CONSOLE, row -> "%s: tables %s, columns %s".formatted(row.toArray()), log);
            log.info("By table:");
            print(tables, ROWS_ON_THE_CONSOLE, row -> "%s, of %s: columns %s".formatted(row.toArray()), log);
        }
        sections().forEach((title, entries) -> {
            log.info(Wording.oneLine(
                    title + " of " + found.of() + ": " + (entries.isEmpty() ? "nothing is declared" : entries.size())));
            int most = tables.isEmpty() ? MOST_LINES : SUMMARISED_FROM;
            print(lines(entries, name -> name), most, line -> line.text(plain -> plain), log);
        });
    }

    private static <T> void print(List<T> items, int most, Function<T, String> shown, Log log) {
        ConsoleReport.limited(items, most, shown).forEach(line -> log.info("  " + Wording.oneLine(line)));
    }

    public String markdown() {
        var text = new StringBuilder("## Impact of " + Markdown.code(SecretText.masked(found.of())) + "\n\n"
                + Markdown.escaped("As declared for " + environment + ".") + "\n\n");
        if (!byTable().isEmpty()) {
            text.append("### By owner\n\n").append(Markdown.table(List.of("Owner", "Tables", "Columns"), byOwner()));
            text.append("### By table\n\n").append(Markdown.table(List.of("Table", "Owner", "Columns"), byTable()));
        }
        sections().forEach((title, entries) -> {
            text.append("### ").append(title).append(entries.isEmpty() ? "\n\nNothing is declared.\n" : "\n\n");
            for (Line line : lines(entries, Markdown::code)) {
                text.append("- ").append(line.text(Markdown::escaped)).append('\n');
            }
            text.append('\n');
        });
        List<PicturedFlow> flows = found.edges().stream()
                .map(PicturedFlow::of)
                .distinct()
                .map(PicturedFlow::masked)
                .toList();
        return (text + FlowPicture.fitting(flows)).stripTrailing() + "\n";
    }

    private Map<String, List<Neighbourhood.Entry>> sections() {
        return new TreeMap<>(Map.of("Downstream", found.downstream(), "Upstream", found.upstream()));
    }

    private static List<Line> lines(List<Neighbourhood.Entry> entries, UnaryOperator<String> style) {
        Function<Neighbourhood.Entry, ?> likeness = entry -> List.of(
                NumberedNames.skeleton(entry.address()),
                entry.via().stream().map(NumberedNames::skeleton).toList(),
                entry.labels());
        return Alike.by(entries, likeness)
                .flatMap(alike ->
                        alike.size() < NumberedNames.FEWEST ? alike.stream().map(List::of) : Stream.of(alike))
                .map(alike -> line(alike, style))
                .toList();
    }

    private static Line line(List<Neighbourhood.Entry> alike, UnaryOperator<String> style) {
        String via = IntStream.range(0, alike.get(0).via().size())
                .mapToObj(i -> names(alike.stream().map(entry -> entry.via().get(i)), style))
                .collect(joining(", then "));
        String labels = alike.get(0).labels().entrySet().stream()
                .map(label ->
                        label.getKey() + ": " + SecretText.masked(label.getKey(), String.join(", ", label.getValue())))
                .collect(joining("; "));
        return new Line(names(alike.stream().map(Neighbourhood.Entry::address), style), via, labels);
    }

    private static String names(Stream<String> all, UnaryOperator<String> style) {
        List<String> patterns = NumberedNames.compact(all.distinct().toList());
        return Wording.some(patterns.stream().map(SecretText::masked).map(style).toList(), 3);
    }
}
