package dev.metaplan.dataworks.kind.job;

import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.kind.Credential;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.preview.PreviewChecks;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.remote.Remote;
import dev.metaplan.dataworks.remote.Session;
import dev.metaplan.dataworks.schema.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** {@code kind: DIJob}. */
public final class JobKind implements Kind {
    public static final String PREFIX = "job";

    @Override
    public String name() {
        return "DIJob";
    }

    @Override
    public String prefix() {
        return PREFIX;
    }

    @Override
    public String description() {
        return "A Data Integration job that synchronises tables, with its alarm rules.";
    }

    @Override
    public Struct shape() {
        return JobShape.JOB;
    }

    @Override
    public List<String> identity() {
        return List.of("name");
    }

    @Override
    public boolean inCatalog() {
        return false;
    }

    @Override
    public Remote remote(Session session) {
        return new JobRemote(session);
    }

    /** The data sources that a job names, each with the type that it must have. */
    public static Map<String, String> dataSources(Node job) {
        Map<String, String> types = new LinkedHashMap<>();
        for (String side : List.of("source", "destination")) {
            job.get(side + "DataSourceSettings").items().stream()
                    .map(end -> end.text("dataSourceName"))
                    .filter(name -> !name.isEmpty())
                    .forEach(name -> types.put(name, job.text(side + "DataSourceType")));
        }
        return types;
    }

    @Override
    public Mapping prepare(Mapping spec, Findings findings) {
        JobChecks.check(spec, findings);
        return TableMappings.bind(spec, findings);
    }

    @Override
    public void checkTogether(Estate estate, Function<Address, Findings> about) {
        PreviewChecks.check(estate.all(PREFIX), estate, about);
    }

    @Override
    public Mapping mapCredentials(Mapping spec, Function<Credential, Node> change) {
        return new Credentials(change).map(spec);
    }

    @Override
    public List<String> risks(FieldChange change, Node spec) {
        return JobRisks.of(change, spec);
    }

    /** Names each rule by its bare name where that is unique. */
    @Override
    public Mapping tidy(Mapping spec, Estate earlier) {
        Map<String, Long> uses = spec.get(JobShape.RULES).items().stream()
                .collect(groupingBy(rule -> rule.text("ruleName"), Collectors.counting()));
        Function<Node, Node> shorten = reference -> spec.get(JobShape.RULES).items().stream()
                                .anyMatch(rule -> rule.asMapping()
                                        .without("ruleExpression")
                                        .equals(reference))
                        && uses.getOrDefault(reference.text("ruleName"), 0L) == 1
                ? reference.get("ruleName")
                : reference;
        return spec.update(
                JobShape.MAPPINGS,
                all -> Sequence.map(
                        all,
                        mapping -> mapping.asMapping()
                                .update(JobShape.RULES, references -> Sequence.map(references, shorten))));
    }
}
