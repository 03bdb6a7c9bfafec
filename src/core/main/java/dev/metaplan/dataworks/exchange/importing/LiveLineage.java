package dev.metaplan.dataworks.exchange.importing;

import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.AttachedToOthers;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.catalog.Casing;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.Relationships;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.LineageSpec;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the custom lineage around objects. No call lists all lineage, and a relationship has no name of its own. */
record LiveLineage(Client client, Importer importer) {
    static final Kind KIND = new LineageKind();

    /** The ids of a resource at which relationships may end. */
    static Stream<String> ends(Resource resource, ImportScope.Depth depth) {
        Address address = resource.address();
        boolean overlay = Kinds.of(address).has(Capability.OVERLAY);
        if (!overlay && !List.of(Catalog.ENTITY, Catalog.TABLE).contains(address.prefix())) {
            return Stream.empty();
        }
        String id = overlay ? address.path() : Ids.of(address);
        Stream<String> columns =
                new ResourceSpec(resource.spec()).columns().names().stream().map(name -> Ids.column(id, name));
        return depth == ImportScope.Depth.COLUMNS ? Stream.concat(Stream.of(id), columns) : Stream.of(id);
    }

    /** The specs, without names, of the relationships that a file can declare. */
    List<Mapping> around(String id) {
        var everything = new Query(new Address(KIND.prefix(), id), "", Scalar.ABSENT, List.of(), Query.Purpose.SALVAGE);
        List<Mapping> specs = new ArrayList<>();
        for (Node found : new Relationships(client)
                .read(id, List.of(), everything, platformLineage -> {})
                .items()) {
            Node ends = found.get("ends");
            Mapping spec = Mapping.empty()
                    .with(
                            LineageSpec.SRC_ENTITY,
                            reference(ends.get("SrcEntity").text("Id")))
                    .with(
                            LineageSpec.DST_ENTITY,
                            reference(ends.get("DstEntity").text("Id")))
                    .with(LineageSpec.TASK, Casing.pick(ends.get("Task"), Keys.ID, Keys.TYPE, Keys.ATTRIBUTES));
            var findings = new Findings();
            KIND.shape().read(spec.with(Keys.NAME, "lineage"), KIND.name(), findings);
            if (findings.isEmpty()) {
                specs.add(spec);
            } else {
                importer.note("Left out the lineage " + found.text("key") + ": "
                        + findings.list().get(0).message() + ".");
            }
        }
        return specs;
    }

    /** The address of a custom object; the id of any other. */
    private static String reference(String id) {
        return Ids.addressOf(id).map(Address::toString).orElse(id);
    }

    static String key(Mapping spec) {
        return AttachedToOthers.of(KIND).carriedAs(spec).orElseThrow();
    }

    /** Named after its task, and marked where one task has several relationships. */
    Address address(Mapping spec, boolean sharesTask) {
        String task = new LineageSpec(spec).task().id().text();
        var plain = new Address(KIND.prefix(), task);
        return sharesTask || task.isEmpty() || importer.isTaken(plain)
                ? new Address(KIND.prefix(), Names.marked(task, key(spec)))
                : plain;
    }
}
