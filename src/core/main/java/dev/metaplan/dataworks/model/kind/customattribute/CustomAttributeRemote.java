package dev.metaplan.dataworks.model.kind.customattribute;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.call.Creator;
import dev.metaplan.dataworks.model.call.Found;
import dev.metaplan.dataworks.model.call.Intent;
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
import dev.metaplan.dataworks.model.spec.CustomAttributeSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.List;
import java.util.Optional;

/** The calls for custom attribute definitions. */
record CustomAttributeRemote(Client client) implements Remote, Creator, Updater, Preflight, Lister {

    @Override
    public Optional<Live> read(Query query) {
        String id = Ids.of(query.address());
        return client.find(get(id), "CustomAttribute", () -> discover(List.of()).contains(query.address()))
                .map(found -> Live.of(
                        id,
                        Casing.pick(
                                found,
                                Keys.DISPLAY_NAME,
                                Keys.TYPE,
                                CustomAttributeSpec.ENTITY_TYPES,
                                CustomAttributeSpec.VALUE_ENUMS,
                                Keys.COMMENT,
                                Keys.DISPLAY_ENABLED,
                                Keys.SEARCH_FILTER_ENABLED),
                        found.text("CreateTime"),
                        List.of("every value of this attribute, on any object; no call lists them")));
    }

    @Override
    public Call create(List<Resource> batch) {
        Resource attribute = batch.get(0);
        return withFields(
                Call.post("CreateCustomAttribute", Call.Nature.CREATE)
                        .inBody("Id", Ids.of(attribute.address()))
                        .inBody("Type", new CustomAttributeSpec(attribute.spec()).type()),
                attribute.spec());
    }

    /** Every field is sent, lists in full, as the vendor does not say whether an omitted one is kept. */
    @Override
    public List<Step> update(Update edit) {
        Mapping target = edit.target();
        Mapping explicit = target.with(
                        Keys.DISPLAY_ENABLED,
                        new CustomAttributeSpec(target).displayEnabled().or(Scalar.of(true)))
                .with(
                        Keys.SEARCH_FILTER_ENABLED,
                        new CustomAttributeSpec(target).searchFilterEnabled().or(Scalar.of(false)));
        Call call = withFields(
                Call.post("UpdateCustomAttribute", Call.Nature.WRITE)
                        .inBody("Id", edit.live().id()),
                explicit);
        return List.of(Step.of(
                edit.touches(Keys.COMMENT)
                                && new CustomAttributeSpec(target).comment().isEmpty()
                        ? call.inBody("Comment", "")
                        : call));
    }

    private static Call withFields(Call start, Mapping spec) {
        Call call = start;
        for (String name : List.of(
                Keys.DISPLAY_NAME,
                CustomAttributeSpec.ENTITY_TYPES,
                CustomAttributeSpec.VALUE_ENUMS,
                Keys.COMMENT,
                Keys.DISPLAY_ENABLED,
                Keys.SEARCH_FILTER_ENABLED)) {
            Node value = spec.get(name);
            if (!value.isEmpty()) {
                call = call.inBody(
                        Casing.upper(name), value instanceof Sequence ? String.join(",", value.texts()) : value.text());
            }
        }
        return call;
    }

    @Override
    public List<Call> delete(List<Found> batch) {
        return List.of(Call.post("DeleteCustomAttribute", Call.Nature.WRITE)
                .inQuery("Id", batch.get(0).live().id()));
    }

    /** An update resends every value joined by commas, and would split one that the console let someone enter. */
    @Override
    public List<String> obstacles(Intent intent) {
        return new CustomAttributeSpec(intent.target())
                .valueEnums().texts().stream()
                        .filter(value -> value.contains(","))
                        .map(
                                value -> "Its value " + quote(value)
                                        + " has a comma, which the API cannot send. Change this attribute in the console, and then in the file.")
                        .toList();
    }

    @Override
    public List<Address> discover(List<String> instances) {
        return client
                .pages()
                .listOfExisting(
                        Call.post("ListCustomAttributes", Call.Nature.READ).inQuery("Order", "Asc"), "CustomAttributes")
                .stream()
                .map(found -> new Address(
                        Catalog.CUSTOM_ATTRIBUTE,
                        found.text("Id").substring(found.text("Id").indexOf(':') + 1)))
                .toList();
    }

    @Override
    public List<Lookup> lookups(String name) {
        return List.of(
                Lookup.list(Call.post("ListCustomAttributes", Call.Nature.READ)),
                new Lookup(get(Ids.of(new Address(Catalog.CUSTOM_ATTRIBUTE, name))), "CustomAttribute"));
    }

    private static Call get(String id) {
        return Call.post("GetCustomAttribute", Call.Nature.READ).inQuery("Id", id);
    }
}
