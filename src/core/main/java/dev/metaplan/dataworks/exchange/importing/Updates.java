package dev.metaplan.dataworks.exchange.importing;

import static java.util.Comparator.comparing;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.edit.Revision;
import dev.metaplan.dataworks.exchange.edit.Rewrite;
import dev.metaplan.dataworks.exchange.edit.SpecPaths;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What an import wants to change in the declared resources. It is gathered first, and edited in one go. */
public final class Updates {
    private final Project project;
    private final List<String> environments;
    private final TeamValues team;
    private final Map<List<Object>, Revision> revisions = new LinkedHashMap<>();
    final Deployments deployments;
    private final Map<String, Moves> moves = new TreeMap<>();
    private final Map<Address, Address> heirs = new HashMap<>();
    private final Set<Address> staying = new HashSet<>();
    private int keptTables;

    /** What the ledgers say. */
    public interface Deployments {
        /** The environments in which the resource is deployed. */
        List<String> having(Address address);
    }

    /** The source is the truth for these environments. */
    public Updates(Project project, List<String> environments, ImportMode mode, Deployments deployments) {
        this.deployments = deployments;
        this.project = project;
        this.environments = environments;
        this.team = new TeamValues(mode.replacesComments());
    }

    /** The revision is worked out for each environment that has the resource, as variables may differ. */
    public synchronized void revise(Address address, BiFunction<String, Resource, Revision> revision) {
        for (String environment : environments) {
            Optional<Resource> found = project.estate(environment).find(address);
            found.ifPresent(old -> revisions.put(List.of(environment, address), revision.apply(environment, old)));
        }
    }

    synchronized void follow(Address declared, SourceTable source, List<Address> predecessors, Node renamedFrom) {
        revise(declared, (environment, table) -> {
            Estate estate = project.estate(environment);
            List<Resource> formers = predecessors.stream()
                    .flatMap(former -> estate.find(former).stream())
                    .toList();
            Revision revision = new TableUpdate(table, source, formers, team).revision(environment, renamedFrom);
            Moves moved = moves.computeIfAbsent(environment, any -> new Moves(estate));
            moved.add(declared, revision, revision.formerNames());
            // A name that the source still has keeps its lineage.
            formers.stream()
                    .filter(former -> !source.history().takenSince().contains(former.address()))
                    .forEach(former ->
                            moved.add(former.address(), revision, new RenamePairs(former, source).formerNames()));
            return revision;
        });
    }

    synchronized void describe(Address database, Mapping read, UnaryOperator<Mapping> more) {
        for (String environment : environments) {
            project.estate(environment).find(database).ifPresent(old -> {
                Mapping wanted = team.commented(database, Keys.COMMENT, more.apply(old.spec()), read);
                if (!wanted.equals(old.spec())) {
                    revisions.put(List.of(environment, database), Revision.of(environment, database, wanted));
                }
            });
        }
    }

    /** A revision that keeps the address. */
    void change(Address address, Function<Resource, Node> wanted) {
        revise(address, (environment, resource) -> Revision.of(environment, address, wanted.apply(resource)));
    }

    /** What the team wrote in the first goes to the second, so the first is edited only if the second is. */
    synchronized void bequeath(Address former, Address heir) {
        heirs.put(former, heir);
    }

    /** Says that these are not edited in all that their source asks. True if that takes back other edits. */
    public synchronized boolean leave(Collection<Address> tables) {
        List<Revision> before = revisions();
        staying.addAll(tables);
        return !before.equals(revisions());
    }

    synchronized void leave(Address table) {
        staying.add(table);
    }

    /** For anything but a table, the source decides each value that is not the team's. */
    void follow(Address address, Mapping read) {
        change(address, resource -> {
            Mapping wanted = resource.spec();
            for (FieldChange difference : Differences.of(resource, read)) {
                Node value = Tidying.withoutUnknown(team.value(address, difference), key -> {});
                wanted = SpecPaths.with(Kinds.of(address).shape(), wanted, difference.steps(), value);
            }
            return wanted;
        });
    }

    void remove(Address address) {
        change(address, resource -> Scalar.ABSENT);
    }

    synchronized void keepTables(int number) {
        keptTables += number;
    }

    /** The declared tables of a database. */
    Stream<Address> tablesOf(Address database) {
        return environments.stream()
                .map(project::estate)
                .flatMap(estate -> Kinds.with(Capability.HOLDS_ROWS).stream()
                        .flatMap(kind -> estate.within(kind.prefix(), database.path()).stream()))
                .filter(table -> table.module().isEmpty())
                .map(Resource::address)
                .distinct();
    }

    /** In a fixed order, whichever thread read a resource first. */
    public synchronized List<Revision> revisions() {
        return Stream.concat(
                        revisions.values().stream()
                                .filter(revision -> !staying.contains(heirs.get(revision.address()))),
                        moves.entrySet().stream()
                                .flatMap(moved -> moved.getValue().followers(moved.getKey(), staying)))
                .sorted(comparing(Revision::address, Kinds.ORDER))
                .toList();
    }

    public synchronized List<Rewrite.Item> keptValues() {
        return team.kept();
    }

    /** How many tables the source lacks, and that stay. */
    public synchronized int keptTables() {
        return keptTables;
    }

    public synchronized int kept() {
        return keptTables + team.kept().size();
    }
}
