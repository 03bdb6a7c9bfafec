package dev.metaplan.dataworks.registry;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.annotation.AnnotationKind;
import dev.metaplan.dataworks.kind.customattribute.CustomAttributeKind;
import dev.metaplan.dataworks.kind.database.DatabaseKind;
import dev.metaplan.dataworks.kind.entity.EntityKind;
import dev.metaplan.dataworks.kind.entitytype.EntityTypeKind;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.lineage.LineageKind;
import dev.metaplan.dataworks.kind.table.TableKind;
import dev.metaplan.dataworks.model.Address;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Every kind, in the order of creation. Deletion runs the other way. */
public final class Kinds {
    public static final List<Kind> ALL = List.of(
            new EntityTypeKind(),
            new CustomAttributeKind(),
            new DatabaseKind(),
            new TableKind(),
            new EntityKind(),
            new AnnotationKind(),
            new LineageKind(),
            new JobKind());

    private static final List<String> PREFIXES = ALL.stream().map(Kind::prefix).toList();

    /** By kind, then by path. */
    public static final Comparator<Address> ORDER = Comparator.comparingInt(
                    (Address address) -> PREFIXES.indexOf(address.prefix()))
            .thenComparing(Address::path);

    private Kinds() {}

    public static Optional<Kind> named(String name) {
        return ALL.stream().filter(kind -> kind.name().equalsIgnoreCase(name)).findFirst();
    }

    public static List<String> names() {
        return ALL.stream().map(Kind::name).toList();
    }

    public static List<String> prefixes() {
        return PREFIXES;
    }

    public static Kind of(Address address) {
        int index = PREFIXES.indexOf(address.prefix());
        if (index < 0) {
            throw new Failure(quote(address.toString())
                    + " is of a kind that this version of the plugin does not know. Upgrade the plugin.");
        }
        return ALL.get(index);
    }
}
