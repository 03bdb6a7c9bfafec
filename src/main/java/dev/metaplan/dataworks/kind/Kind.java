package dev.metaplan.dataworks.kind;

import dev.metaplan.dataworks.compare.FieldChange;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.remote.Remote;
import dev.metaplan.dataworks.remote.Session;
import dev.metaplan.dataworks.schema.Field;
import dev.metaplan.dataworks.schema.Flag;
import dev.metaplan.dataworks.schema.ListOf;
import dev.metaplan.dataworks.schema.Struct;
import dev.metaplan.dataworks.schema.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A kind of resource: its fields, its checks and its calls. Kinds may refer only to kinds listed before them. */
public interface Kind {
    String RENAMED_FROM = "renamedFrom";

    /** As written after {@code kind:}. */
    String name();

    /** The first segment of its addresses. */
    String prefix();

    String description();

    Struct shape();

    /** The keys whose values, in order, make the rest of the address. */
    List<String> identity();

    Remote remote(Session session);

    /** A shape with the keys that every resource has. */
    static Struct resource(Field... fields) {
        return Struct.of(fields)
                .plus(
                        Field.of("kind", Text.ANY, "What sort of resource this is.", Field.Trait.IDENTITY),
                        Field.of(
                                "environments",
                                ListOf.set(Text.ANY),
                                "The environments that it exists in. By default, all.",
                                Field.Trait.IDENTITY),
                        Field.of(
                                "external",
                                Flag.FLAG,
                                "Someone else keeps it: it is referred to and checked against, and never written.",
                                Field.Trait.IDENTITY),
                        Field.flag(
                                "protect",
                                false,
                                "Refuses to delete or replace it, whatever consent is given.",
                                Field.Trait.LOCAL));
    }

    /** Fills in defaults and makes the checks that need nothing but the resource itself. */
    default Mapping prepare(Mapping spec, Findings findings) {
        return spec;
    }

    /** Empty when a mistake, already reported, hides the address. */
    default Optional<Address> address(Mapping spec, Estate earlier, Findings findings) {
        List<String> segments = identity().stream().map(spec::text).toList();
        boolean usable = segments.stream()
                .noneMatch(segment -> segment.isEmpty() || (segments.size() > 1 && segment.contains("/")));
        return usable ? Optional.of(new Address(prefix(), String.join("/", segments))) : Optional.empty();
    }

    /** The identity fields of an address: the reverse of {@link #address}. */
    default Mapping identityOf(Address address) {
        Mapping spec = Mapping.empty();
        for (int i = 0; i < identity().size(); i++) {
            spec = spec.with(identity().get(i), identity().size() == 1 ? address.path() : address.segment(i));
        }
        return spec;
    }

    /** Checks references, and completes whatever in the spec depends on them. */
    default Resource link(Resource resource, Estate earlier, Findings findings) {
        return resource;
    }

    /** Checks that take all the resources of an environment together. */
    default void checkTogether(Estate estate, Function<Address, Findings> about) {}

    /** What must exist before this resource does. */
    default List<Address> dependencies(Address address, Node spec) {
        return parent(address).stream().toList();
    }

    /** The resource that it cannot exist without. */
    default Optional<Address> parent(Address address) {
        return Optional.empty();
    }

    /** Whether it belongs to the account's catalog, as opposed to a workspace. */
    default boolean inCatalog() {
        return true;
    }

    /** Whether it only sets fields on someone else's object, so that deleting it means clearing them. */
    default boolean isOverlay() {
        return false;
    }

    /** Whether it defines what others may hold, so that they can need a change of it to be deployed with them. */
    default boolean isDefinition() {
        return false;
    }

    /** The key under which replacements of other resources would carry this one over. */
    default Optional<String> carriedAs(Node spec) {
        return Optional.empty();
    }

    /** The state to write first, where the rest must wait until all other resources are written. */
    default Mapping interim(Node live, Mapping target) {
        return target;
    }

    /** Replaces each credential in a spec. */
    default Mapping mapCredentials(Mapping spec, Function<Credential, Node> change) {
        return spec;
    }

    default List<Credential> credentials(Mapping spec) {
        List<Credential> found = new ArrayList<>();
        mapCredentials(spec, credential -> {
            found.add(credential);
            return credential.value();
        });
        return found;
    }

    /** What to do about a change that the API cannot make. */
    default String wayOut() {
        return "Undo the change, or declare a new " + name()
                + " under another name, move its users over and delete this one.";
    }

    /** Why a reviewer should look twice at a change that the service would accept. The spec is that after it. */
    default List<String> risks(FieldChange change, Node spec) {
        return List.of();
    }

    /** Puts a spec that was read from the service the way a person would write it. */
    default Mapping tidy(Mapping spec, Estate earlier) {
        return spec;
    }
}
