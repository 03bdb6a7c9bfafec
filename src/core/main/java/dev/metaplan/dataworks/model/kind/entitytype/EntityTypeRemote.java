package dev.metaplan.dataworks.model.kind.entitytype;

import dev.metaplan.dataworks.model.call.Creator;
import dev.metaplan.dataworks.model.call.Found;
import dev.metaplan.dataworks.model.call.Lister;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Lookup;
import dev.metaplan.dataworks.model.call.Preflight;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.call.Updater;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Casing;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.Listings;
import dev.metaplan.dataworks.model.spec.AttributeSpec;
import dev.metaplan.dataworks.model.spec.EntityTypeSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The calls for entity definitions. */
record EntityTypeRemote(Client client) implements Remote, Creator, Updater, Preflight, Lister {

    @Override
    public Optional<Live> read(Query query) {
        String id = Ids.of(query.address());
        return client.find(get(id), "MetaEntityDef", () -> discover(List.of()).contains(query.address()))
                .map(definition -> {
                    Mapping spec = Casing.pick(
                                    definition,
                                    Keys.DISPLAY_NAME,
                                    Keys.DESCRIPTION,
                                    EntityTypeSpec.EXTEND,
                                    EntityTypeSpec.ATTRIBUTE_DEFS)
                            .update(EntityTypeSpec.ATTRIBUTE_DEFS, all -> Casing.fromApi(all, Set.of()));
                    // An extended type's attributes are the service's own.
                    return Live.of(
                            id,
                            new EntityTypeSpec(spec).extend().text().equalsIgnoreCase("TABLE")
                                    ? spec.without(EntityTypeSpec.ATTRIBUTE_DEFS)
                                    : spec,
                            definition.text("CreateTime"),
                            List.of());
                });
    }

    @Override
    public Call create(List<Resource> batch) {
        Resource type = batch.get(0);
        Mapping spec = type.spec().withoutEmpty();
        return Call.post("CreateMetaEntityDef", Call.Nature.CREATE)
                .inBody("Name", type.address().path())
                .inBody("DisplayName", new EntityTypeSpec(spec).displayName())
                .inBody("Description", new EntityTypeSpec(spec).description())
                .inBody("Extend", new EntityTypeSpec(spec).extend())
                .inBody(
                        "AttributeDefs",
                        Casing.toApi(new EntityTypeSpec(spec).attributeDefs().node(), Set.of()));
    }

    /** A changed attribute is sent whole, as it was read but for the change, with new enum values last. */
    @Override
    public List<Step> update(Update edit) {
        List<Node> added = new ArrayList<>();
        List<Node> changed = new ArrayList<>();
        Items<AttributeSpec> live = new EntityTypeSpec(edit.live().spec()).attributeDefs();
        var target = new EntityTypeSpec(edit.target());
        for (AttributeSpec attribute : target.attributeDefs()) {
            String name = attribute.name().text();
            if (!live.named(name).isKnown()) {
                added.add(attribute.node());
            } else if (edit.touches(EntityTypeSpec.ATTRIBUTE_DEFS, name)) {
                changed.add(
                        edit.touches(EntityTypeSpec.ATTRIBUTE_DEFS, name, Keys.DESCRIPTION)
                                ? attribute
                                        .asMapping()
                                        .with(
                                                Keys.DESCRIPTION,
                                                attribute.description().text())
                                : attribute.node());
            }
        }
        Call call = Call.post("UpdateMetaEntityDef", Call.Nature.WRITE)
                .inBody("EntityType", edit.live().id())
                .inBody("DisplayName", target.displayName());
        if (edit.touches(Keys.DESCRIPTION) || !target.description().isEmpty()) {
            call = call.inBody("Description", target.description().text());
        }
        return List.of(
                Step.of(call.inBody("NewAttributeDefs", toApi(added)).inBody("UpdateAttributeDefs", toApi(changed))));
    }

    private static Node toApi(List<Node> attributes) {
        return attributes.isEmpty() ? Scalar.ABSENT : Casing.toApi(Sequence.of(attributes), Set.of());
    }

    /** Never with Force, which would delete every entity of the type. */
    @Override
    public List<Call> delete(List<Found> batch) {
        return List.of(Call.post("DeleteMetaEntityDef", Call.Nature.WRITE)
                .inBody("EntityType", batch.get(0).live().id()));
    }

    /** No call lists instances, so databases are found only in those that the ledger knows. The service guards the rest. */
    @Override
    public List<Address> children(Address address, Set<Address> known) {
        var listings = new Listings(client);
        if (!address.path().endsWith(Catalog.EXTENDED_SUFFIX)) {
            return listings.entities(address.path());
        }
        return known.stream()
                .filter(other -> other.prefix().equals(Catalog.DATABASE)
                        && address.path().equals(other.segment(0) + Catalog.EXTENDED_SUFFIX))
                .map(Address::scope)
                .distinct()
                .flatMap(instance -> listings.databases(instance).stream())
                .toList();
    }

    @Override
    public List<Address> discover(List<String> instances) {
        return new Listings(client).entityTypes();
    }

    @Override
    public List<Lookup> lookups(String name) {
        return List.of(
                Lookup.list(Call.post("ListMetaEntityDefs", Call.Nature.READ)),
                new Lookup(get(Ids.of(new Address(Catalog.ENTITY_TYPE, name))), "MetaEntityDef"));
    }

    private static Call get(String id) {
        return Call.post("GetMetaEntityDef", Call.Nature.READ).inBody("EntityType", id);
    }
}
