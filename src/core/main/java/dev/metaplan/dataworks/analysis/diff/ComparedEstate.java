package dev.metaplan.dataworks.analysis.diff;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Reach;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.model.kind.flow.HasEdges;
import dev.metaplan.dataworks.model.registry.Dependents;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One of the two states that a change lies between. */
record ComparedEstate(FlowGraph graph) {
    Estate estate() {
        return graph.estate();
    }

    /** What the carriers among these move, and where the data of all of them goes. One walk serves them all. */
    Set<PicturedFlow> flows(List<Address> addresses) {
        Set<PicturedFlow> flows = new LinkedHashSet<>();
        List<Asset> origins = new ArrayList<>();
        for (Address address : addresses) {
            List<Edge> own = graph.edgesOf(address);
            own.forEach(edge -> {
                flows.add(PicturedFlow.of(edge));
                origins.add(edge.to());
            });
            if (own.isEmpty()) {
                estate().find(address)
                        .flatMap(HasEdges.of(Kinds.of(address))::sides)
                        .ifPresent(ends ->
                                flows.add(new PicturedFlow(ends.source(), address.path(), ends.destination(), false)));
                origins.addAll(new Labels(estate()).assetsOf(address));
            }
        }
        graph.downstream(origins).forEach(hop -> flows.add(PicturedFlow.of(hop.edge())));
        return flows;
    }

    /** What moves data out of a table, or out of any table of a database. */
    Set<Address> readers(Address address) {
        return new Labels(estate())
                .assetsOf(address).stream()
                        .flatMap(asset -> graph.leaving(asset).stream())
                        .map(Edge::carrier)
                        .filter(carrier -> Kinds.has(carrier, Capability.MOVES_DATA))
                        .collect(toCollection(TreeSet::new));
    }

    /** The addresses that these columns of a table or annotation reach. The empty name stands for the whole table. */
    Stream<String> reach(Address address, Collection<String> columns) {
        List<Asset> origins = new Labels(estate())
                .assetsOf(address).stream()
                        .flatMap(table -> columns.stream()
                                .filter(name -> name.isEmpty()
                                        || new TableSpec(estate().find(address)
                                                        .orElseThrow()
                                                        .spec())
                                                .columns()
                                                .named(name)
                                                .isKnown())
                                .map(name -> new Asset(table.holder(), name)))
                        .toList();
        return Reach.of(graph.downstream(origins), origins).stream().map(Reach::address);
    }

    /** The managed resources that refer to this one. */
    List<Address> dependents(Address address) {
        return new Dependents(estate())
                .of(address).stream()
                        .filter(user -> !user.external())
                        .map(Resource::address)
                        .toList();
    }
}
