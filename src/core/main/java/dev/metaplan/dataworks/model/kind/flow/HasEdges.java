package dev.metaplan.dataworks.model.kind.flow;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The role of a kind that moves data, or says that it moves. Impact, the flow policy and the diff know of flows only through it. */
public interface HasEdges {
    /** A kind that lacks this role has no edges. */
    static HasEdges of(Kind kind) {
        return kind instanceof HasEdges role ? role : (resource, estate) -> List.of();
    }

    /** The answer is kept for as long as the spec stays, and the estate gives the same answers. */
    List<Edge> edges(Resource resource, Estate estate);

    /**
     * For a kind whose edges all start at declared tables: the only resources that may read a table of this database. Their
     * edges are then worked out when a walk reaches it, and not for the whole estate at once.
     */
    interface ByDatabase {
        List<Resource> mayRead(Resource database, Estate estate);
    }

    /** What it takes by a rule and not by address, and so may take without an edge. */
    default List<Intake> intakes(Resource resource, Estate estate) {
        return List.of();
    }

    /** The data sources that it names, each with its type. */
    default Map<String, String> dataSources(Resource resource) {
        return Map.of();
    }

    /** What a picture shows of one that has no edges. */
    default Optional<Sides> sides(Resource resource) {
        return Optional.empty();
    }

    /** Labels for the two sides. */
    record Sides(String source, String destination) {}
}
