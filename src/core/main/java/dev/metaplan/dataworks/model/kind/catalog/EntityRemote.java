package dev.metaplan.dataworks.model.kind.catalog;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.call.Batching;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Receipt;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.Session;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Succession;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The writes that entities, databases and tables share. */
public abstract class EntityRemote implements Remote {
    private static final Batching BATCHING = new Batching(5, 10, Ids::entityType);

    protected final Client client;
    protected final Listings listings;
    protected final Relationships relationships;

    protected EntityRemote(Session session) {
        this.client = session.client();
        this.listings = new Listings(client);
        this.relationships = new Relationships(client);
    }

    /** The {@code Attributes} of a new object. */
    protected Mapping attributesToCreate(Resource resource) {
        return resource.spec().get(Keys.ATTRIBUTES).asMapping();
    }

    /** What an attribute is set to when it is cleared. Null removes its key. */
    protected Node cleared(String attribute) {
        return Scalar.ABSENT;
    }

    @Override
    public final Batching batching() {
        return BATCHING;
    }

    @Override
    public final Call create(List<Resource> batch) {
        return Call.post("BatchCreateMetaEntities")
                .inBody("Entities", Sequence.of(batch.stream().map(this::item).toList()));
    }

    private Mapping item(Resource resource) {
        Mapping spec = resource.spec();
        List<String> customValues = spec.get(Keys.CUSTOM_ATTRIBUTES).asMapping().withoutEmpty().entries().stream()
                .map(Mapping.Entry::key)
                .toList();
        Mapping attributes = attributesToCreate(resource).mapValues(entry -> Scalar.of(Json.asText(entry.value())));
        return Mapping.empty()
                .with("EntityType", Ids.entityType(resource.address()))
                .with("Name", resource.address().name())
                .with("Comment", spec.get(Keys.COMMENT))
                .with("Attributes", attributes.withoutEmpty())
                .with("CustomAttributes", CustomValues.toApi(spec, customValues))
                .withoutEmpty();
    }

    @Override
    public List<Step> update(Update edit) {
        if (!edit.touches(Keys.COMMENT) && !edit.touches(Keys.ATTRIBUTES) && !edit.touches(Keys.CUSTOM_ATTRIBUTES)) {
            return List.of();
        }
        Map<String, Node> patch = new LinkedHashMap<>();
        for (String key : edit.changedKeys(Keys.ATTRIBUTES)) {
            String value = Json.asText(edit.target().get(Keys.ATTRIBUTES).get(key));
            patch.put(key, value.isEmpty() ? cleared(key) : Scalar.of(value));
        }
        List<String> customValues = edit.changedKeys(Keys.CUSTOM_ATTRIBUTES);
        return List.of(patch(Ids.of(edit.address()), edit.target(), edit.touches(Keys.COMMENT), patch, customValues));
    }

    /** The comment goes with every patch: the vendor does not say that an omitted one survives. */
    protected static Step patch(
            String id, Node target, boolean commentChanges, Map<String, Node> attributes, List<String> customValues) {
        Call call = Call.post("UpdateMetaEntity").inBody("Id", id);
        if (commentChanges || !target.text(Keys.COMMENT).isEmpty()) {
            call = call.inBody("Comment", target.text(Keys.COMMENT));
        }
        return Step.of(call.inBody("Attributes", attributes.isEmpty() ? Scalar.ABSENT : Mapping.of(attributes))
                .inBody("CustomAttributes", CustomValues.toApi(target, customValues)));
    }

    @Override
    public final Mapping withoutValuesOf(Address definition, Mapping spec, Consumer<String> lost) {
        String name = definition.path();
        BiFunction<String, Node, Mapping> strip =
                (place, owner) -> owner.asMapping().update(Keys.CUSTOM_ATTRIBUTES, values -> {
                    if (values.get(name).isKnown()) {
                        lost.accept(place + Keys.CUSTOM_ATTRIBUTES + "." + name + " = "
                                + Json.write(Hidden.secretsIn(name, values.get(name)))
                                + ", whose attribute has been deleted");
                    }
                    return values.asMapping().without(name);
                });
        return new TableSpec(strip.apply("", spec))
                .withColumns(column -> strip.apply("columns[" + column.name().text() + "].", column.node()));
    }

    /** Lineage is put back last: even what is there now may go with a replacement of its other end. */
    @Override
    public final Mapping interim(Node live, Mapping target) {
        return target.without(Relationships.KEY);
    }

    @Override
    public Mapping createdPart(Mapping spec) {
        return spec.without(Relationships.KEY);
    }

    @Override
    public final boolean linksTo(Address other, Mapping spec) {
        return Relationships.touch(other, spec);
    }

    @Override
    public final Mapping carry(Address successor, Mapping spec, Succession succession, Consumer<String> lost) {
        return Relationships.carry(successor, spec, succession, lost);
    }

    @Override
    public final List<Call> delete(List<Live> batch) {
        String ids = batch.stream().map(Live::id).collect(joining(","));
        return List.of(Call.post("BatchDeleteMetaEntities").inBody("Ids", ids));
    }

    /** A batch reports success even when its items fail, and may list them in any order. */
    @Override
    public final Receipt receipt(Mapping reply, Address address) {
        String id = Ids.of(address);

        Node result = reply.get("Results").items().stream()
                .filter(item -> item.text("Id").equals(id) || item.text("Name").equals(address.name()))
                .findFirst()
                .orElse(Scalar.ABSENT);
        String error;
        if (result.isAbsent()) {
            error = "The batch's reply does not mention it";
        } else if (!result.get("Success").isTrue()) {
            error = "The service refused this item of the batch: " + result.text("ErrorMessage");
        } else if (!result.text("Id").isEmpty() && !result.text("Id").equals(id)) {
            error = "The service gave it the id " + quote(result.text("Id")) + " where " + quote(id)
                    + " was expected, so it cannot be managed";
        } else {
            return Receipt.of(id);
        }
        return new Receipt(id, Optional.of(new Failure(error + " (RequestId " + reply.text("RequestId") + ")")));
    }
}
