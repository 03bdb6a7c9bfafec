package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.SourceComments;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes in the tables of one source: adds those that are new, compares or updates the others, and looks for those that are gone. */
final class TableImport {
    static final String DATABASE = Kinds.with(Capability.HOLDS_TABLES).get(0).prefix();
    static final String TABLE = Kinds.with(Capability.HOLDS_ROWS).get(0).prefix();
    private static final int TABLES_NAMED = 20;

    private final Importer importer;
    private final Only only;
    private final Set<String> present;
    private final Function<Address, Optional<String>> doubts;
    private final Set<Address> renamed = new HashSet<>();
    private @Nullable Map<List<String>, Position> families;

    /** The source has these tables, whether they can be read or not. The function says why a table that the source lacks may exist all the same. */
    TableImport(Importer importer, Only only, Collection<Address> present, Function<Address, Optional<String>> doubts) {
        this.doubts = doubts;
        this.importer = importer;
        this.only = only;
        this.present = present.stream().map(Address::folded).collect(toSet());
    }

    void take(SourceTable table, Mapping directives) {
        Optional<Resource> declared = importer.find(table.address()).or(() -> underFormerName(table));
        if (declared.isEmpty()) {
            noteIfShard(table.address());
            importer.write(table.address(), marked(table, inherited(table)), directives);
        } else if (importer.mode.updates()) {
            update(declared.get(), table);
        } else {
            Mapping read = Differences.asLoaded(table.address(), table.spec());
            importer.compare(declared.get().withSpec(comparable(declared.get().spec(), table.knowsKeys())), read);
        }
    }

    /** A native table's file says which comments are the source's. */
    private Mapping marked(SourceTable table, Mapping spec) {
        Address address = table.address();
        if (importer.find(Catalog.databaseOf(address))
                .map(ScriptDatabases::idOf)
                .orElse("")
                .isEmpty()) {
            return spec;
        }
        Mapping safe = Concealment.withoutSecretTexts(Kinds.of(address), table.spec(), key -> {});
        return spec.with(TableSpec.SOURCE_COMMENTS, SourceComments.of(safe));
    }

    /** Takes a table that is not imported. It is not gone, under whichever name it is declared. */
    synchronized void pass(SourceTable table) {
        for (Address former : table.history().formerNames()) {
            if (!table.history().takenSince().contains(former)) {
                renamed.add(former);
            } else if (importer.find(table.address()).isEmpty() && importer.problems() > 0) {
                // Its declaration may be the only one that has what the team wrote about this table.
                importer.updates.bequeath(former, table.address());
                importer.updates.leave(table.address());
            }
        }
    }

    private synchronized void update(Resource declared, SourceTable table) {
        List<Resource> predecessors = predecessors(declared, table);
        predecessors.forEach(former -> importer.updates.bequeath(former.address(), declared.address()));
        List<Resource> replaced = predecessors.stream()
                .filter(former -> !present.contains(former.address().folded()))
                .toList();
        replaced.forEach(former -> renamed.add(former.address()));
        List<Resource> leaving = Stream.concat(replaced.stream(), Stream.of(declared))
                .filter(old -> !old.address().equals(table.address()))
                .toList();
        Optional<Resource> managed =
                leaving.stream().filter(old -> !old.external()).findFirst();
        Optional<String> doubt = new TableUpdate(declared, table, predecessors, new TeamValues(false))
                .doubt()
                .or(() -> leaving.stream()
                        .flatMap(old -> doubts.apply(old.address()).stream())
                        .findFirst()
                        .map(gap -> "a script renames it, and the scripts were not read in full. " + gap
                                + " If the new name is right, edit the file by hand."))
                .or(() -> replaced.stream()
                        .filter(TableImport::isProtected)
                        .findFirst()
                        .map(old -> "a script renames " + old.address()
                                + " to it, and that has protect: true. Join the two by hand."))
                .or(() -> leaving.stream()
                        .flatMap(old -> leftBehind(old, declared, table.address()))
                        .findFirst())
                .or(() -> managed.flatMap(this::halfDeployed));
        if (doubt.isPresent()) {
            importer.problem(declared.spec().at() + " Left " + declared.address() + " as it is: " + doubt.get());
            importer.updates.leave(declared.address());
            return;
        }
        importer.update(
                declared.address(),
                table,
                predecessors.stream().map(Resource::address).toList(),
                managed.map(this::deployedName).orElse(Scalar.ABSENT));
        replaced.forEach(former -> importer.updates.remove(former.address()));
    }

    /** The other declarations that stand for this table. One whose name another table has had since does so only if it fits better. */
    private List<Resource> predecessors(Resource declared, SourceTable table) {
        return table.history().formerNames().stream()
                .filter(former -> !former.equals(declared.address()) && !renamed.contains(former))
                .flatMap(importer::inFiles)
                .filter(former -> !table.history().takenSince().contains(former.address())
                        || new RenamePairs(former, table).distance() < new RenamePairs(declared, table).distance())
                .toList();
    }

    /** If an earlier rename has not been deployed, the service still has the name from before that one. */
    private Node deployedName(Resource table) {
        Node earlier = new ResourceSpec(table.spec()).renamedFrom();
        Updates.Deployments deployments = importer.updates.deployments;
        return earlier.isKnown() && deployments.having(table.address()).isEmpty()
                ? earlier
                : Scalar.of(table.address().toString());
    }

    private Optional<String> halfDeployed(Resource table) {
        Node earlier = new ResourceSpec(table.spec()).renamedFrom();
        Updates.Deployments deployments = importer.updates.deployments;
        List<String> behind = earlier.isKnown() ? deployments.having(Address.parse(earlier.text())) : List.of();
        return behind.isEmpty() || deployments.having(table.address()).isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "a script renames it again, and its last rename is deployed in some environments only. Deploy "
                                + String.join(", ", behind) + " first.");
    }

    /** A table has the custom attributes of its Database, and would lose them in another. */
    private Stream<String> leftBehind(Resource old, Resource declared, Address becomes) {
        Node there = attributesAround(becomes);
        return attributesAround(old.address()).entries().stream()
                .filter(entry -> !entry.value().equals(there.get(entry.key())))
                .map(Mapping.Entry::key)
                .filter(key -> attributesOf(old).get(key).isEmpty()
                        && attributesOf(declared).get(key).isEmpty())
                .map(
                        key -> "a script moves it to " + becomes + ", where it would lose the " + quote(key)
                                + " of its Database. Give the table a value of its own, or the new Database the same one, and import again.");
    }

    private Node attributesAround(Address table) {
        return importer.find(Catalog.databaseOf(table))
                .map(TableImport::attributesOf)
                .orElse(Scalar.ABSENT);
    }

    private static Node attributesOf(Resource resource) {
        return resource.spec().get(Keys.CUSTOM_ATTRIBUTES);
    }

    private static boolean isProtected(Resource table) {
        return new ResourceSpec(table.spec()).protect().isTrue();
    }

    /** A table that was renamed, and whose old name is in use again, gets a copy of what the team wrote under that name. */
    private Mapping inherited(SourceTable table) {
        return table.history().formerNames().stream()
                .flatMap(importer::inFiles)
                .reduce((older, newer) -> newer)
                .map(former -> new TableUpdate(former, table, List.of(), new TeamValues(false)))
                .map(update -> update.revision("", Scalar.ABSENT).wanted())
                .map(spec -> Tidying.withoutDefaults(spec).asMapping().without(Keys.RENAMED_FROM))
                .orElse(table.spec());
    }

    private synchronized void noteIfShard(Address table) {
        if (families == null) {
            families = families();
        }
        Position family = families.get(NumberedNames.skeleton(table.path()));
        if (family != null) {
            importer.note("New shards of the tables at " + family
                    + " get files of their own, without your comments and custom attributes."
                    + " To share those, widen the forEach there and delete the new files.");
        }
    }

    /** The places that declare several tables, by the skeleton of the first one's path. */
    private Map<List<String>, Position> families() {
        Map<Position, Address> firsts = new HashMap<>();
        Map<List<String>, Position> places = new HashMap<>();
        for (Resource table : importer.resources()) {
            if (Kinds.has(table.address(), Capability.HOLDS_ROWS) && Importer.isInFiles(table)) {
                Address first = firsts.putIfAbsent(table.spec().at(), table.address());
                if (first != null) {
                    places.putIfAbsent(
                            NumberedNames.skeleton(first.path()), table.spec().at());
                }
            }
        }
        return places;
    }

    private synchronized Optional<Resource> underFormerName(SourceTable table) {
        Optional<Resource> found = table.history().formerNames().stream()
                .filter(former ->
                        importer.mode.updates() && !present.contains(former.folded()) && !renamed.contains(former))
                .flatMap(former -> importer.find(former).stream())
                .reduce((older, newer) -> newer);
        found.ifPresent(resource -> renamed.add(resource.address()));
        return found;
    }

    /** What the source cannot express is no difference. */
    private static Mapping comparable(Mapping spec, boolean withKeys) {
        return new TableSpec(spec.without(Keys.CUSTOM_ATTRIBUTES).without(TableSpec.SOURCE_COMMENTS))
                .withColumns(column -> {
                    Mapping plain = column.asMapping().without(Keys.CUSTOM_ATTRIBUTES);
                    return withKeys
                            ? plain
                            : plain.without(ColumnSpec.PRIMARY_KEY).without(ColumnSpec.FOREIGN_KEY);
                });
    }

    /** Under {@code imports} a table that the source lacks fails the build, unless something says that it may be there. */
    private boolean isAccountedFor(Address table) {
        return importer.mode.isListed(listed -> !listed.entry().prunes().orElse(true)
                || isProtected(importer.find(table).orElseThrow())
                || listed.elsewhere().mayHave().test(table));
    }

    /** The source has listed all the tables of these databases. Each that it lacks is confirmed before it counts as gone. */
    void finish(List<Address> databases, Predicate<Address> confirmed) {
        List<Address> gone = databases.stream()
                .flatMap(importer.updates::tablesOf)
                .filter(table -> only.test(table)
                        && !present.contains(table.folded())
                        && !renamed.contains(table)
                        && !isAccountedFor(table)
                        && confirmed.test(table))
                .toList();
        String names = Wording.some(
                NumberedNames.compact(gone.stream().map(Address::toString).toList()), TABLES_NAMED);
        if (gone.isEmpty()) {
            return;
        } else if (importer.mode.prunes() && importer.problems() == 0) {
            Map<String, List<String>> unproven = new LinkedHashMap<>();
            for (Address table : gone) {
                Optional<String> doubt = doubts.apply(table);
                if (doubt.isPresent()) {
                    importer.updates.keepTables(1);
                    unproven.computeIfAbsent(doubt.get(), any -> new ArrayList<>())
                            .add(table.toString());
                } else if (isProtected(importer.find(table).orElseThrow())) {
                    importer.updates.keepTables(1);
                    importer.note(table + " is not in the source. It is kept, because it has protect: true.");
                } else {
                    importer.updates.remove(table);
                }
            }
            unproven.forEach((gap, tables) ->
                    importer.problem("Did not prune " + Wording.some(NumberedNames.compact(tables), TABLES_NAMED)
                            + ": the scripts do not prove that a table is gone. " + gap
                            + " If it is gone, remove it by hand."));
            return;
        }
        importer.updates.keepTables(gone.size());
        importer.note("Declared, and not in the source: " + names + ". "
                + (importer.mode.prunes()
                        ? "Nothing is pruned until the source can be read whole."
                        : "-Ddataworks.update -Ddataworks.prune removes what is gone."));
    }
}
