package dev.metaplan.dataworks.importing;

import static java.util.Comparator.comparing;

import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.edit.Revision;
import dev.metaplan.dataworks.edit.Rewrite;
import dev.metaplan.dataworks.edit.SpecPaths;
import dev.metaplan.dataworks.edit.Tidying;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.load.Project;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What an import wants to change in the declared resources. It is gathered first, and edited in one go. */
public final class Updates {
    private final Project project;
    private final List<String> environments;
    private final TeamValues team;
    private final Map<List<Object>, Revision> revisions = new LinkedHashMap<>();
    private int keptTables;

    /** The source is the truth for these environments. */
    public Updates(Project project, List<String> environments, ImportMode mode) {
        this.project = project;
        this.environments = environments;
        this.team = new TeamValues(mode.replacesComments());
    }

    /** The revision is worked out for each environment that has the resource, as variables may differ. */
    public synchronized void revise(Address address, BiFunction<String, Resource, Revision> revision) {
        for (String environment : environments) {
            project.estate(environment)
                    .find(address)
                    .ifPresent(resource ->
                            revisions.put(List.of(environment, address), revision.apply(environment, resource)));
        }
    }

    void follow(Address declared, SourceTable source) {
        revise(declared, (environment, table) -> new TableUpdate(table, source, team).revision(environment));
    }

    /** For anything but a table, the source decides each value that is not the team's. */
    void follow(Address address, Mapping read) {
        revise(address, (environment, resource) -> {
            Mapping wanted = resource.spec();
            for (FieldChange difference : Differences.of(resource, read)) {
                wanted = SpecPaths.with(
                        Kinds.of(address).shape(),
                        wanted,
                        difference.steps(),
                        Tidying.withoutUnknown(team.value(address, difference), key -> {}));
            }
            return Revision.of(environment, address, wanted);
        });
    }

    void remove(Address address) {
        revise(address, (environment, resource) -> Revision.of(environment, address, Scalar.ABSENT));
    }

    synchronized void keepTables(int number) {
        keptTables += number;
    }

    /** The declared tables of a database. */
    Stream<Address> tablesOf(Address database) {
        return environments.stream()
                .flatMap(environment -> project.estate(environment).within(Catalog.TABLE, database.path()).stream())
                .map(Resource::address)
                .distinct();
    }

    /** In a fixed order, whichever thread read a resource first. */
    public synchronized List<Revision> revisions() {
        return revisions.values().stream()
                .sorted(comparing(Revision::address, Kinds.ORDER))
                .toList();
    }

    public synchronized List<Rewrite.Item> keptValues() {
        return team.kept();
    }

    public synchronized int kept() {
        return keptTables + team.kept().size();
    }
}
