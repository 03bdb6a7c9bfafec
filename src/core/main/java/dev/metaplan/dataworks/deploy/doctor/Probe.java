package dev.metaplan.dataworks.deploy.doctor;

import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Lister;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Tests what the client assumes where the vendor's documentation is silent, on objects of its own. */
public final class Probe {
    private final Service service;
    private final ProbeObjects objects;
    private final String name;
    private final List<Check> checks = new ArrayList<>();

    /** Every object's address holds the name, which nothing else may have. */
    public Probe(Service service, String name) {
        this.service = service;
        this.objects = new ProbeObjects(service);
        this.name = name;
    }

    public List<Check> run() {
        try {
            absence();
            objects();
        } finally {
            List<String> left = objects.removeAll();
            checks.add(
                    left.isEmpty()
                            ? Check.ok("Clean-up", "Nothing called " + name + " is left.")
                            : Check.failed("Clean-up", "Remove these in the console: " + String.join("; ", left)));
        }
        return List.copyOf(checks);
    }

    private void absence() {
        String workspace = service.session().projectId();
        List<Lookup> lookups = new ArrayList<>(Lookup.ofAbsent(name));
        if (!workspace.isEmpty()) {
            lookups.add(Lookup.ofAbsentJob(workspace));
        }
        for (Lookup lookup : lookups) {
            check(
                    "Not found: " + lookup.call().action(),
                    "An absent object is reported as such, or with a code that leaves the answer to a list.",
                    () -> {
                        if (service.client()
                                .find(lookup.call(), lookup.key(), () -> false)
                                .isPresent()) {
                            throw new Failure("The reply holds an object, though there is none.");
                        }
                    });
        }
    }

    private void objects() {
        var plainType = new Address(Catalog.ENTITY_TYPE, name);
        var tableType = new Address(Catalog.ENTITY_TYPE, name + Catalog.EXTENDED_SUFFIX);
        var attribute = new Address(Catalog.CUSTOM_ATTRIBUTE, name);
        Address entity = Address.of(Catalog.ENTITY, name, "sample");
        Address database = Address.of(Catalog.DATABASE, name, "main", "sample");
        Address table = Address.of(Catalog.TABLE, database.path(), "sample");

        create("Plain type", plainType, """
                {"displayName": "Probe", "description": "Safe to delete", "attributeDefs": [{"name": "note", "displayName": "Note", "type": "STRING"}]}""");
        create("Extended type", tableType, """
                {"displayName": "Probe", "description": "Safe to delete", "extend": "TABLE"}""");
        create("Custom attribute", attribute, """
                {"displayName": "%s", "type": "TEXT", "entityTypes": ["%s"]}""".formatted(name, Ids.of(plainType)), plainType);
        create("Id of an entity", entity, """
                {"comment": "First", "attributes": {"note": "First"}}""", plainType);
        create("Id of a database", database, """
                {"comment": "First"}""", tableType);
        create("Id of a table", table, """
                {"comment": "First", "attributes": {"partitionKeys": ["dt"], "technicalMetadata.location": "oss://probe/sample", "technicalMetadata.parameters": {"a": "1", "b": "2"}},
                 "columns": [{"name": "id", "type": "BIGINT", "position": 1, "primaryKey": true, "comment": "First"},
                             {"name": "dt", "type": "STRING", "position": 2, "partitionKey": true}]}""", database);
        check(
                "Shape of columns",
                "Columns and attributes read back as they were sent.",
                () -> objects.verify(table),
                table);
        check(
                "Listing tables",
                "A new table is listed at once.",
                () -> objects.await(() -> Lister.of(service.remote(table))
                                .discover(List.of(database.scope()))
                                .contains(table)
                        ? ""
                        : "The new table is not listed yet, so import may miss recent tables."),
                table);
        update(
                "Id of a column",
                table,
                spec -> new TableSpec(spec)
                        .withColumns(column -> column.asMapping().with(Keys.COMMENT, "Second")));
        update("Clearing a comment", table, spec -> spec.without(Keys.COMMENT));
        update(
                "Clearing a table attribute",
                table,
                spec -> spec.update(Keys.ATTRIBUTES, all -> all.asMapping().without("technicalMetadata.location")));
        update(
                "Removing one parameter",
                table,
                spec -> spec.update(
                        Keys.ATTRIBUTES,
                        all -> all.asMapping()
                                .update(
                                        "technicalMetadata.parameters",
                                        map -> map.asMapping().without("b"))));
        update(
                "Setting a custom value",
                entity,
                spec -> spec.with(Keys.CUSTOM_ATTRIBUTES, Mapping.empty().with(name, "First")),
                attribute);
        update("Clearing a custom value", entity, spec -> spec.without(Keys.CUSTOM_ATTRIBUTES), attribute);
        update("Clearing an entity attribute", entity, spec -> spec.without(Keys.ATTRIBUTES));
        update("Clearing a description", plainType, spec -> spec.without(Keys.DESCRIPTION));
        create("Lineage", new Address("lineage", name), """
                {"srcEntity": "%s", "dstEntity": "%s", "task": {"id": "%s", "type": "custom-probe"}}""".formatted(table, entity, name), table, entity);
    }

    private void create(String title, Address address, String json, Address... needs) {
        check(
                title,
                "Created, and found where we expect it.",
                () -> objects.create(address, Json.parse(json).orElseThrow().asMapping()),
                needs);
    }

    private void update(String title, Address address, UnaryOperator<Mapping> change, Address... needs) {
        check(
                title,
                "The change took, and the other fields stayed.",
                () -> objects.update(address, change),
                Stream.concat(Stream.of(address), Stream.of(needs)).toArray(Address[]::new));
    }

    private void check(String title, String success, Runnable test, Address... needs) {
        Optional<Address> missing =
                Stream.of(needs).filter(needed -> !objects.has(needed)).findFirst();
        if (missing.isPresent()) {
            checks.add(Check.skipped(title, "It needs " + missing.get() + "."));
            return;
        }
        try {
            test.run();
            checks.add(Check.ok(title, success));
        } catch (Failure e) {
            checks.add(Check.failed(title, String.valueOf(e.getMessage())));
        }
    }
}
