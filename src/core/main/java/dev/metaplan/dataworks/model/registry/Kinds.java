package dev.metaplan.dataworks.model.registry;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.DeployedKind;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.ReadFromCode;
import dev.metaplan.dataworks.model.kind.annotation.AnnotationKind;
import dev.metaplan.dataworks.model.kind.customattribute.CustomAttributeKind;
import dev.metaplan.dataworks.model.kind.database.DatabaseKind;
import dev.metaplan.dataworks.model.kind.datasource.DataSourceKind;
import dev.metaplan.dataworks.model.kind.entity.EntityKind;
import dev.metaplan.dataworks.model.kind.entitytype.EntityTypeKind;
import dev.metaplan.dataworks.model.kind.flow.HasEdges;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.kind.table.TableKind;
import dev.metaplan.dataworks.model.kind.task.TaskKind;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Every kind, in the order of creation. Deletion runs the other way. */
public final class Kinds {
    private static final TaskKind TASKS = new TaskKind();

    public static final List<Kind> ALL = List.of(
            new DataSourceKind(),
            new EntityTypeKind(),
            new CustomAttributeKind(),
            new DatabaseKind(),
            new TableKind(),
            new EntityKind(),
            new AnnotationKind(),
            new LineageKind(),
            new JobKind(),
            TASKS);

    /** Those that a document can declare. */
    public static final List<Kind> DECLARED =
            ALL.stream().filter(kind -> !(kind instanceof ReadFromCode)).toList();

    public static final ReadFromCode CODE = TASKS;

    /** Those that the service holds. */
    public static final List<DeployedKind> DEPLOYED = ALL.stream()
            .filter(DeployedKind.class::isInstance)
            .map(DeployedKind.class::cast)
            .toList();

    private static final List<String> PREFIXES = ALL.stream().map(Kind::prefix).toList();

    /** By kind, then by path. */
    public static final Comparator<Address> ORDER = Comparator.comparingInt(
                    (Address address) -> PREFIXES.indexOf(address.prefix()))
            .thenComparing(Address::path);

    private static final Estate.KeyRule NEEDS =
            resource -> of(resource.address()).dependencies(resource.address(), resource.spec()).stream()
                    .map(Address::toString)
                    .toList();

    private Kinds() {}

    public static Optional<Kind> named(String name) {
        return DECLARED.stream()
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public static List<String> names() {
        return DECLARED.stream().map(Kind::name).toList();
    }

    public static List<String> prefixes() {
        return PREFIXES;
    }

    public static List<Kind> with(Capability capability) {
        return ALL.stream().filter(kind -> kind.has(capability)).toList();
    }

    /** False for what is no resource, such as a column. */
    public static boolean has(Address address, Capability capability) {
        int index = PREFIXES.indexOf(address.prefix());
        return index >= 0 && ALL.get(index).has(capability);
    }

    /** The resources of every kind that has a capability. */
    public static List<Resource> all(Estate estate, Capability capability) {
        return with(capability).stream()
                .flatMap(kind -> estate.all(kind.prefix()).stream())
                .toList();
    }

    /** The resource with this path, of a kind that has a capability. */
    public static Optional<Resource> find(Estate estate, Capability capability, String path) {
        return with(capability).stream()
                .flatMap(kind -> estate.find(new Address(kind.prefix(), path)).stream())
                .findFirst();
    }

    /** The resources of every kind that has edges. */
    public static List<Resource> carriers(Estate estate) {
        return ALL.stream()
                .filter(HasEdges.class::isInstance)
                .flatMap(kind -> estate.all(kind.prefix()).stream())
                .toList();
    }

    public static HasEdges edgesOf(Resource carrier) {
        return HasEdges.of(of(carrier.address()));
    }

    /** The resources that refer to this address, whether it is declared or not. Only later kinds can. */
    public static List<Resource> dependents(Estate estate, Address address) {
        return ALL.stream()
                .skip(ALL.indexOf(of(address)) + 1L)
                .flatMap(kind -> estate.where(new Estate.Grouping(kind.prefix(), NEEDS), address.toString()).stream())
                .toList();
    }

    /** Where a resource's own name is written. */
    public static Position nameOf(Resource resource) {
        List<String> identity = of(resource.address()).identity();
        return (identity.isEmpty()
                        ? resource.spec()
                        : resource.spec().get(identity.get(identity.size() - 1)).or(resource.spec()))
                .at();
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
