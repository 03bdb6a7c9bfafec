package dev.metaplan.dataworks.analysis.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random company's data as it really moves, and files that describe it. It knows nothing of the plugin: the truth is what the
 * generator chose. Careless files leave things out and spell them in other ways, but never say what is false.
 */
final class World {
    /** A database or schema. Every store has two data sources, {@code <store>_a} and {@code <store>_b}, that reach all of it. */
    private record Area(String store, String type, String jobType, String name, String id, String tableId) {}

    private record Cell(Area area, String table, String column) {}

    /** The end is empty for the forbidden topic. */
    private record Move(String carrier, Cell from, Optional<Cell> to) {}

    private static final List<Area> AREAS = List.of(
            new Area("app", "mysql", "MySQL", "till", "mysql-database:rm1::till", "mysql-table:rm1::till::"),
            new Area("app", "mysql", "MySQL", "desk", "mysql-database:rm1::desk", "mysql-table:rm1::desk::"),
            new Area("hub", "holo", "Hologres", "raw", "holo-schema:h1::hub:raw", "holo-table:h1::hub:raw:"),
            new Area("hub", "holo", "Hologres", "mart", "holo-schema:h1::hub:mart", "holo-table:h1::hub:mart:"),
            new Area(
                    "vault",
                    "maxcompute",
                    "MaxCompute",
                    "vault",
                    "maxcompute-project:::vault",
                    "maxcompute-table:::vault::"));
    private static final List<String> TABLES = List.of("ant", "bee", "cod");
    private static final List<String> COLUMNS = List.of("x", "y");

    private final Random random;
    private final double care;
    private final List<Move> moves = new ArrayList<>();
    private final Set<Cell> secret = new HashSet<>();
    private final StringBuilder text = new StringBuilder(
            "- {kind: CustomAttribute, name: grade, displayName: G, type: TEXT, entityTypes: ['*-table', '*-column']}\n");

    /** The care is the chance that the files say each thing plainly. */
    World(long seed, double care) {
        this.random = new Random(seed);
        this.care = care;
        // Close seeds begin with nearly the same numbers.
        random.nextLong();
        Cell chosen = new Cell(any(AREAS), any(TABLES), any(COLUMNS));
        AREAS.forEach(area -> declare(area, chosen));
        Area last = chosen.area();
        for (int i = random.nextInt(4); i >= 0; i--) {
            Area from = random.nextInt(4) == 0 ? any(AREAS) : last;
            last = any(AREAS.subList(2, 5));
            if (i > 0 && random.nextInt(3) == 0) {
                lineage("l" + i, from, last);
            } else {
                job("j" + i, from, i == 0 || from.equals(last) ? Optional.empty() : Optional.of(last));
            }
        }
    }

    String files() {
        return text.toString();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean careless() {
        return random.nextDouble() >= care;
    }

    private void declare(Area area, Cell chosen) {
        boolean here = area.equals(chosen.area());
        String level = here ? any(List.of("database", "table", "column", "column", "annotation")) : "";
        String label = ", customAttributes: {grade: '" + (careless() ? any(List.of("p4", " P4 ")) : "P4") + "'}";
        if (level.equals("annotation")) {
            text.append("- {kind: TableAnnotation, id: '%s'%s}\n".formatted(id(area, chosen.table()), label));
        }
        for (String table : TABLES) {
            COLUMNS.stream()
                    .filter(column -> here
                            && (level.equals("database")
                                    || (table.equals(chosen.table())
                                            && (!level.equals("column") || column.equals(chosen.column())))))
                    .forEach(column -> secret.add(new Cell(area, table, column)));
        }
        boolean mustBeDeclared = here && !level.equals("annotation");
        if (!mustBeDeclared && careless() && random.nextBoolean()) {
            return;
        }
        String both = ", dataSource: [%1$s_a, %1$s_b]".formatted(area.store());
        text.append("- {kind: Database, external: true, type: %s, instance: %s, name: %s%s%s%s}\n"
                .formatted(
                        area.type(),
                        area.store(),
                        area.name(),
                        careless()
                                ? any(List.of(
                                        "",
                                        ", dataSource: " + area.store() + "_a",
                                        ", dataSource: " + area.store() + "_b"))
                                : both,
                        careless() ? "" : ", id: '" + area.id() + "'",
                        level.equals("database") ? label : ""));
        for (String table : TABLES) {
            boolean isChosen = mustBeDeclared && (table.equals(chosen.table()) || level.equals("database"));
            if (isChosen || !careless()) {
                text.append("- {kind: Table, database: %s, name: %s%s, columns: %s}\n"
                        .formatted(
                                area.name(),
                                table,
                                isChosen && level.equals("table") ? label : "",
                                COLUMNS.stream()
                                        .map(column -> "{name: " + column + ", type: text"
                                                + (isChosen && level.equals("column") && column.equals(chosen.column())
                                                        ? label
                                                        : "")
                                                + "}")
                                        .toList()));
            }
        }
    }

    private String id(Area area, String table) {
        return area.type().equals("maxcompute") && random.nextBoolean()
                ? any(List.of(
                        "maxcompute-table:::vault:default:" + table,
                        "maxcompute-table:17::VAULT::" + table.toUpperCase(Locale.ROOT)))
                : area.tableId() + table;
    }

    private void lineage(String name, Area from, Area to) {
        List<String> tables = List.of(any(TABLES), any(TABLES));
        List<List<String>> columns = Stream.generate(() -> random.nextBoolean() ? COLUMNS : List.of(any(COLUMNS)))
                .limit(2)
                .toList();
        List<String> ends = IntStream.range(0, 2)
                .mapToObj(end -> {
                    String id = id(end == 0 ? from : to, tables.get(end));
                    return columns.get(end).size() > 1
                            ? id
                            : id.replace("-table", "-column") + ":"
                                    + columns.get(end).get(0);
                })
                .toList();
        text.append("- {kind: Lineage, name: %s, srcEntity: '%s', dstEntity: '%s'}\n"
                .formatted(name, ends.get(0), ends.get(1)));
        columns.get(0)
                .forEach(source -> columns.get(1)
                        .forEach(target -> moves.add(new Move(
                                "lineage/" + name,
                                new Cell(from, tables.get(0), source),
                                Optional.of(new Cell(to, tables.get(1), target))))));
    }

    private void job(String name, Area from, Optional<Area> to) {
        boolean everyArea = random.nextInt(3) == 0;
        String tables = any(List.of(".*", ".*", "ant|bee", "(bee|cod)", any(TABLES)));
        String target = random.nextBoolean() ? any(TABLES) : "";
        boolean swaps = random.nextBoolean();
        for (Area area : AREAS) {
            for (String table : TABLES) {
                for (String column :
                        (everyArea ? area.store().equals(from.store()) : area.equals(from)) && table.matches(tables)
                                ? COLUMNS
                                : List.<String>of()) {
                    String renamed = swaps ? COLUMNS.get(1 - COLUMNS.indexOf(column)) : column;
                    moves.add(new Move(
                            "job/" + name,
                            new Cell(area, table, column),
                            to.map(end -> new Cell(end, target.isEmpty() ? table : target, renamed))));
                }
            }
        }
        String selector = "{objectType: %s, expressionType: Regex, expression: '%s'}";
        List<String> selectors = new ArrayList<>(List.of(
                selector.formatted(from.type().equals("holo") ? "Schema" : "Database", everyArea ? ".*" : from.name()),
                selector.formatted("Table", tables)));
        if (from.type().equals("holo") && random.nextBoolean()) {
            selectors.add("{objectType: Database, expression: hub}");
        }
        String rule = "{ruleName: %s, ruleActionType: %s, ruleTargetType: %s, ruleExpression: {%s}}";
        Map<String, String> rules = new TreeMap<>();
        to.filter(area -> area.type().equals("holo"))
                .ifPresent(
                        area -> rules.put("s", rule.formatted("s", "Rename", "Schema", "expression: " + area.name())));
        if (!target.isEmpty()) {
            rules.put("t", rule.formatted("t", "Rename", "Table", "expression: " + target));
        }
        if (swaps) {
            rules.put(
                    "c",
                    rule.formatted(
                            "c",
                            "ColumnMapping",
                            "Table",
                            "columnMapping: [{sourceColName: x, dstColName: y}, {sourceColName: y, dstColName: x}]"));
        }
        String source = from.store() + any(List.of("_a", "_b"));
        text.append("""
                - {kind: DIJob, name: %s, migrationType: Full, sourceDataSourceType: %s, destinationDataSourceType: %s,
                   sourceDataSourceSettings: [{dataSourceName: %s}], destinationDataSourceSettings: [{dataSourceName: %s}],
                   resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: g, requestedCu: 2}}, transformationRules: %s,
                   tableMappings: [{sourceObjectSelectionRules: %s, transformationRules: %s}]}
                """.formatted(
                name,
                from.jobType(),
                to.map(Area::jobType).orElse("Kafka"),
                source,
                to.map(area -> area.store().equals(from.store()) ? source : area.store() + any(List.of("_a", "_b")))
                        .orElse("kafka_out"),
                rules.values(),
                selectors,
                rules.keySet()));
    }

    /** The jobs and lineage of every way from a classified column to the topic, found by trying each move at each step. */
    Set<List<String>> leaks() {
        Set<List<String>> leaks = new HashSet<>();
        secret.forEach(cell -> follow(List.of(cell), List.of(), leaks));
        return leaks;
    }

    private void follow(List<Cell> cells, List<String> carriers, Set<List<String>> leaks) {
        for (Move move : moves) {
            if (move.from().equals(cells.get(cells.size() - 1))) {
                List<String> further = Stream.concat(carriers.stream(), Stream.of(move.carrier()))
                        .toList();
                if (move.to().isEmpty()) {
                    leaks.add(further);
                } else if (!cells.contains(move.to().get())) {
                    follow(Stream.concat(cells.stream(), move.to().stream()).toList(), further, leaks);
                }
            }
        }
    }
}
