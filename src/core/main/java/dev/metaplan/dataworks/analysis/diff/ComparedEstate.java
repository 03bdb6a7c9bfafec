package dev.metaplan.dataworks.analysis.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.flow.Edge;
import dev.metaplan.dataworks.analysis.flow.FlowGraph;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.flow.Point;
import dev.metaplan.dataworks.analysis.flow.Reach;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.preview.Landing;
import dev.metaplan.dataworks.model.kind.preview.Preview;
import dev.metaplan.dataworks.model.registry.Dependents;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One of the two states that a change lies between. */
final class ComparedEstate {
    private final FlowGraph graph;

    ComparedEstate(Estate estate) {
        this.graph = new FlowGraph(estate);
    }

    Estate estate() {
        return graph.estate();
    }

    FlowGraph graph() {
        return graph;
    }

    /** By table, as several mappings may select one. */
    Map<Address, List<Landing>> landings(Address job) {
        return estate().find(job).stream()
                .flatMap(resource -> Preview.of(resource, estate()).landings().stream())
                .collect(groupingBy(landing -> landing.table().address(), TreeMap::new, toList()));
    }

    /** The tables of this side that the other side's version of a job selects. */
    Set<Address> selectedBy(ComparedEstate other, Address job) {
        return other.estate().find(job).stream()
                .flatMap(resource -> Preview.of(resource, estate()).landings().stream())
                .map(landing -> landing.table().address())
                .collect(toSet());
    }

    /** What jobs and lineage among these move, and where the data of all of them goes. One walk serves them all. */
    Set<PicturedFlow> flows(List<Address> addresses) {
        Set<PicturedFlow> flows = new LinkedHashSet<>();
        List<Point> origins = new ArrayList<>();
        for (Address address : addresses) {
            List<Edge> own = graph.edgesOf(address);
            own.forEach(edge -> {
                flows.add(PicturedFlow.of(edge));
                origins.add(edge.to());
            });
            if (own.isEmpty() && address.prefix().equals(JobKind.PREFIX)) {
                estate().find(address)
                        .map(job -> new JobSpec(job.spec()))
                        .ifPresent(job ->
                                flows.add(new PicturedFlow(job.source(), address.path(), job.destination(), false)));
            } else if (own.isEmpty()) {
                origins.addAll(points(address));
            }
        }
        graph.downstream(origins).forEach(hop -> flows.add(PicturedFlow.of(hop.edge())));
        return flows;
    }

    /** The points of the graph that a resource stands for. A database stands for its tables. */
    private List<Point> points(Address address) {
        return address.prefix().equals(Catalog.DATABASE)
                ? estate().within(Catalog.TABLE, address.path()).stream()
                        .map(table -> Point.whole(table.address()))
                        .toList()
                : estate().find(address).map(any -> new Labels(estate()).tableOf(address)).stream()
                        .toList();
    }

    /** The jobs that read a table, or any table of a database. */
    Set<Address> readers(Address address) {
        return points(address).stream()
                .flatMap(point -> graph.leaving(point).stream())
                .filter(Edge.Synced.class::isInstance)
                .map(Edge::carrier)
                .collect(toCollection(TreeSet::new));
    }

    /** The addresses that these columns of a table or annotation reach. The empty name stands for the whole table. */
    Stream<String> reach(Address address, Collection<String> columns) {
        List<Point> origins = points(address).stream()
                .flatMap(table -> columns.stream()
                        .filter(name -> name.isEmpty()
                                || new TableSpec(estate().find(address)
                                                .orElseThrow()
                                                .spec())
                                        .columns()
                                        .named(name)
                                        .isKnown())
                        .map(name -> new Point(table.holder(), name)))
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
