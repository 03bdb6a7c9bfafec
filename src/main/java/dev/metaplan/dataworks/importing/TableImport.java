package dev.metaplan.dataworks.importing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Span;
import dev.metaplan.dataworks.edit.Tidying;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.Validated;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.model.NumberedNames;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.Keys;
import dev.metaplan.dataworks.spec.ResourceSpec;
import dev.metaplan.dataworks.spec.TableSpec;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes in the tables of one source: adds those that are new, compares or updates the others, and looks for those that are gone. */
final class TableImport {
    private static final int TABLES_NAMED = 20;

    private final Importer importer;
    private final List<AddressPattern> only;
    private final Set<String> present;
    private final Set<Address> renamed = new HashSet<>();
    private @Nullable Map<List<String>, Position> families;

    /** The source has these tables, whether they can be read or not. */
    TableImport(Importer importer, List<AddressPattern> only, Collection<Address> present) {
        this.importer = importer;
        this.only = only;
        this.present = present.stream().map(Address::folded).collect(toSet());
    }

    boolean isChosen(Address table) {
        return only.isEmpty() || only.stream().anyMatch(pattern -> pattern.matches(table));
    }

    void take(SourceTable table, Mapping directives) {
        Optional<Resource> declared = importer.find(table.address()).or(() -> underFormerName(table));
        if (declared.isEmpty()) {
            noteIfShard(table.address());
            importer.write(table.address(), inherited(table), directives);
        } else if (importer.mode().updates()) {
            new TableUpdate(declared.get(), table, new TeamValues(false))
                    .doubt()
                    .ifPresentOrElse(
                            doubt -> importer.problem(declared.get().spec().at() + " Left "
                                    + declared.get().address() + " as it is: " + doubt + "."),
                            () -> importer.update(declared.get().address(), table));
        } else {
            Kind kind = Kinds.of(table.address());
            // The mistakes of a table that is not imported are no concern here.
            var ignored = new Findings();
            Mapping read = Validated.of(kind)
                    .prepare(
                            kind.shape()
                                    .read(table.spec(), kind.name(), ignored)
                                    .asMapping(),
                            ignored);
            importer.compare(declared.get().withSpec(comparable(declared.get().spec(), table.knowsKeys())), read);
        }
    }

    /** A table that was renamed, and whose old name is in use again, gets a copy of what the team wrote under that name. */
    private Mapping inherited(SourceTable table) {
        return table.formerNames().stream()
                .flatMap(former -> importer.find(former).stream())
                .filter(former -> !former.spec().span().equals(Span.NONE))
                .reduce((older, newer) -> newer)
                .map(former -> Tidying.withoutDefaults(new TableUpdate(former, table, new TeamValues(false))
                                .revision("")
                                .wanted())
                        .asMapping()
                        .without(Keys.RENAMED_FROM))
                .orElse(table.spec());
    }

    private synchronized void noteIfShard(Address table) {
        if (families == null) {
            families = importer.resources().stream()
                    .filter(resource -> resource.address().prefix().equals(Catalog.TABLE)
                            && !resource.spec().span().equals(Span.NONE))
                    .collect(groupingBy(resource -> resource.spec().at()))
                    .values()
                    .stream()
                    .filter(family -> family.size() > 1)
                    .map(family -> family.get(0))
                    .collect(toMap(
                            first -> NumberedNames.skeleton(first.address().path()),
                            first -> first.spec().at(),
                            (one, other) -> one));
        }
        Position family = families.get(NumberedNames.skeleton(table.path()));
        if (family != null) {
            importer.note("New shards of the tables at " + family
                    + " get files of their own, without your comments and custom attributes."
                    + " To share those, widen the forEach there and delete the new files.");
        }
    }

    private synchronized Optional<Resource> underFormerName(SourceTable table) {
        Optional<Resource> found = table.formerNames().stream()
                .filter(former ->
                        importer.mode().updates() && !present.contains(former.folded()) && !renamed.contains(former))
                .flatMap(former -> importer.find(former).stream())
                .reduce((older, newer) -> newer);
        found.ifPresent(resource -> renamed.add(resource.address()));
        return found;
    }

    /** What the source cannot express is no difference. */
    private static Mapping comparable(Mapping spec, boolean withKeys) {
        return new TableSpec(spec.without(Keys.CUSTOM_ATTRIBUTES)).withColumns(column -> {
            Mapping plain = column.asMapping().without(Keys.CUSTOM_ATTRIBUTES);
            return withKeys ? plain : plain.without(ColumnSpec.PRIMARY_KEY).without(ColumnSpec.FOREIGN_KEY);
        });
    }

    /** The source has listed all the tables of these databases. Each that it lacks is confirmed before it counts as gone. */
    void finish(List<Address> databases, Predicate<Address> confirmed) {
        List<Address> gone = databases.stream()
                .flatMap(importer.updates()::tablesOf)
                .filter(table -> isChosen(table)
                        && !present.contains(table.folded())
                        && !renamed.contains(table)
                        && confirmed.test(table))
                .toList();
        String names = Wording.some(
                NumberedNames.compact(gone.stream().map(Address::toString).toList()), TABLES_NAMED);
        if (gone.isEmpty()) {
            return;
        } else if (importer.mode().prunes() && importer.problems() == 0) {
            for (Address table : gone) {
                if (new ResourceSpec(importer.find(table).orElseThrow().spec())
                        .protect()
                        .isTrue()) {
                    importer.updates().keepTables(1);
                    importer.note(table + " is not in the source. It is kept, because it has protect: true.");
                } else {
                    importer.updates().remove(table);
                }
            }
            return;
        }
        importer.updates().keepTables(gone.size());
        importer.note("Declared, and not in the source: " + names + ". "
                + (importer.mode().prunes()
                        ? "Nothing is pruned until the source can be read whole."
                        : "-Ddataworks.update -Ddataworks.prune removes what is gone."));
    }
}
