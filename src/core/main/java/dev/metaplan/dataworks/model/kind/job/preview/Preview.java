package dev.metaplan.dataworks.model.kind.job.preview;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.Intake;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.model.spec.RuleSpec;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A job evaluated against the tables of the databases that name its source as their {@code dataSource}.
 *
 * @param readable the landings with no mistake in their mapping, rules or columns; such a mistake is reported where it stands
 * @param findings about its selection rules, and the mappings that pick no declared table
 */
public record Preview(Resource job, List<Landing> landings, List<Landing> readable, List<Finding> findings) {

    /** What the tables of one Database share. */
    private record Home(String database, boolean hidesKeys) {}

    public static Preview of(Resource job, Estate estate) {
        return estate.derive(Preview.class, job.spec(), tables -> evaluate(job, tables));
    }

    private static Preview evaluate(Resource job, Estate estate) {
        var findings = new Findings();
        var spec = new JobSpec(job.spec());
        String source = spec.source();
        List<Resource> databases = estate.where(Catalog.BY_DATA_SOURCE, source);
        List<Landing> landings = new ArrayList<>();
        List<Landing> readable = new ArrayList<>();

        Map<String, String> types = spec.settings().typeMappings();
        Map<List<String>, RuleSpec> definitions =
                spec.rules().stream().collect(toMap(RuleSpec::key, rule -> rule, (first, second) -> first));
        for (MappingSpec mapping : databases.isEmpty() ? List.<MappingSpec>of() : spec.mappings()) {
            Optional<Selection> selection = Selection.of(mapping, findings);
            Optional<List<Resource>> tables = selection.flatMap(chosen -> chosen.tables(source, estate));
            List<RuleSpec> rules = mapping.rules().stream()
                    .map(reference -> definitions.getOrDefault(reference.key(), new RuleSpec(Scalar.UNKNOWN)))
                    .toList();
            var schemaRule = new Renaming(renameOf(rules, "Schema").or(renameOf(rules, "Database")));
            var tableRule = new Renaming(renameOf(rules, "Table"));
            boolean sound = !mapping.node().holdsUnknown()
                    && rules.stream().noneMatch(rule -> rule.node().holdsUnknown());
            Map<String, Home> homes = new HashMap<>();
            for (Resource table : tables.orElse(List.of())) {
                String name = table.address().name();
                Home home = homes.computeIfAbsent(
                        table.address().scope(),
                        any -> new Home(
                                selection.orElseThrow().databaseOf(table, estate),
                                NativeIds.hidesKeys(table.address(), estate)));
                Map<String, String> names =
                        Map.of("srcDatasourceName", source, "srcDatabaseName", home.database(), "srcTableName", name);
                var landing = new Landing(
                        table,
                        mapping,
                        schemaRule.apply(names, ""),
                        tableRule.apply(names, name),
                        rules,
                        types,
                        home.hidesKeys());
                landings.add(landing);
                if (sound && landing.hasReadableColumns()) {
                    readable.add(landing);
                }
            }
            if (tables.filter(List::isEmpty).isPresent()) {
                findings.add(
                        Rule.SELECTS_NOTHING,
                        mapping.at(),
                        "This mapping selects none of the tables declared for the data source " + quote(source),
                        "Check its names, or declare the tables that it means.");
            } else if (tables.isPresent()) {
                selection.orElseThrow().checkEach(source, estate);
            }
        }
        return new Preview(job, landings, readable, findings.list());
    }

    /** One for each declared table that a landing may be, or one to the data source if there is none. */
    public List<Edge> edges(Estate estate) {
        String dataSource = destination();
        String type = spec().destinationType().text();
        var destinations = new Destinations(dataSource);
        boolean anyDeclared = destinations.areDeclaredIn(estate);
        List<Edge> edges = new ArrayList<>();
        for (Landing landing : landings) {
            var target = Optional.of(new Edge.Target(dataSource, type, landing.schema(), landing.name()));
            List<Resource> declared = anyDeclared ? destinations.of(landing, estate) : List.of();
            List<Asset> ends = declared.isEmpty()
                    ? List.of(Asset.leaf(dataSource, landing.destination()))
                    : declared.stream()
                            .map(table -> Asset.whole(table.address()))
                            .toList();
            Asset from = Asset.whole(landing.table().address());
            ends.forEach(end -> edges.add(new Edge(
                    job.address(),
                    landing.mapping().at(),
                    from,
                    end,
                    Optional.of(landing),
                    target,
                    How.IDENTITY,
                    Set.of())));
        }
        return edges;
    }

    /** One for each table mapping. */
    public List<Intake> intakes(Estate estate) {
        Set<Position> followed =
                landings.stream().map(landing -> landing.mapping().at()).collect(toSet());
        List<Intake> intakes = new ArrayList<>();
        boolean told = false;
        for (MappingSpec mapping : spec().mappings()) {
            Optional<Selection> selection = Selection.of(mapping, new Findings());
            // A source with no declared table at all is one cause, however many mappings read it.
            boolean isCause = mapping.isKnown() && !(followed.isEmpty() && told);
            Optional<String> missing = followed.contains(mapping.at())
                    ? selection.flatMap(chosen -> chosen.undeclared(source(), estate))
                    : Optional.of("").filter(any -> isCause);
            told |= missing.isPresent();
            Optional<Intake.Filter> filter = selection.map(Intake.Filter.class::cast);
            intakes.add(new Intake(
                    job.address(), mapping.at(), source(), spec().sourceType().text(), filter, missing));
        }
        return intakes;
    }

    public JobSpec spec() {
        return new JobSpec(job.spec());
    }

    public String source() {
        return spec().source();
    }

    public String destination() {
        return spec().destination();
    }

    private static Node renameOf(List<RuleSpec> rules, String target) {
        return rules.stream()
                .filter(rule -> rule.is("Rename") && rule.target().text().equals(target))
                .findFirst()
                .map(rule -> rule.expression().node())
                .orElse(Scalar.ABSENT);
    }
}
