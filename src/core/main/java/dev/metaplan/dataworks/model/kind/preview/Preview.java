package dev.metaplan.dataworks.model.kind.preview;

import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.spec.JobSettingsSpec;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.model.spec.RuleSpec;
import dev.metaplan.dataworks.model.spec.SelectorSpec;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A job evaluated against the tables of the databases that name its source as their {@code dataSource}.
 *
 * @param readable the landings with no mistake in their mapping, rules or columns; such a mistake is reported where it stands
 * @param unmatched the mappings that pick no declared table, although their source has some
 * @param findings about its selection rules
 */
public record Preview(
        Resource job,
        List<Landing> landings,
        List<Landing> readable,
        List<MappingSpec> unmatched,
        List<Finding> findings) {

    public static Preview of(Resource job, Estate estate) {
        return estate.derive(Preview.class, job.spec(), tables -> evaluate(job, tables));
    }

    private static Preview evaluate(Resource job, Estate estate) {
        var findings = new Findings();
        var spec = new JobSpec(job.spec());
        String source = spec.source();
        List<Resource> databases = estate.where(Selection.BY_DATA_SOURCE, source);
        List<Landing> landings = new ArrayList<>();
        List<Landing> readable = new ArrayList<>();
        List<MappingSpec> unmatched = new ArrayList<>();
        Map<String, String> types = spec.settings().columnDataTypeSettings().items().stream()
                .collect(toMap(
                        setting ->
                                setting.text(JobSettingsSpec.SOURCE_DATA_TYPE).toLowerCase(Locale.ROOT),
                        setting -> setting.text(JobSettingsSpec.DESTINATION_DATA_TYPE),
                        (first, second) -> first));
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
            for (Resource table : tables.orElse(List.of())) {
                String name = table.address().name();
                Map<String, String> names = Map.of(
                        "srcDatasourceName",
                        source,
                        "srcDatabaseName",
                        selection.orElseThrow().databaseOf(table, estate),
                        "srcTableName",
                        name);
                var landing = new Landing(
                        table,
                        mapping,
                        schemaRule.apply(names, ""),
                        tableRule.apply(names, name),
                        rules,
                        types,
                        NativeIds.hidesKeys(table.address(), estate));
                landings.add(landing);
                if (sound && landing.hasReadableColumns()) {
                    readable.add(landing);
                }
            }
            if (tables.filter(List::isEmpty).isPresent()) {
                unmatched.add(mapping);
            } else if (tables.isPresent()) {
                selection.orElseThrow().checkEach(source, estate);
            }
        }
        return new Preview(job, landings, readable, unmatched, findings.list());
    }

    /** The names of the only databases that a job can read. Empty if it does not name each exactly, or selects by schema too. */
    public static Optional<List<String>> databasesNamedBy(Resource job) {
        List<String> names = new ArrayList<>();
        for (MappingSpec mapping : new JobSpec(job.spec()).mappings()) {
            List<SelectorSpec> included = mapping.selectors().stream()
                    .filter(rule -> rule.objectType().text().equals("Database") && rule.includes())
                    .toList();
            if (included.isEmpty()
                    || mapping.selectors().stream()
                            .anyMatch(rule -> rule.objectType().text().equals("Schema"))
                    || included.stream().anyMatch(SelectorSpec::isRegex)) {
                return Optional.empty();
            }
            included.forEach(rule -> names.add(rule.expression().text()));
        }
        return Optional.of(names);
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
