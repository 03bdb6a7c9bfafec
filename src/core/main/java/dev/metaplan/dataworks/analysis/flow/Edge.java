package dev.metaplan.dataworks.analysis.flow;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.preview.Landing;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;

/** One way that data moves. */
public sealed interface Edge {
    /** The job or lineage that moves it. */
    Address carrier();

    /** Where the files make it: a table mapping, or the start of a lineage. */
    Position at();

    Point from();

    Point to();

    /** Where the data at a point of its start arrives. */
    List<Point> forward(Point point, Estate estate);

    /** Where the data at a point of its end comes from. */
    List<Point> backward(Point point, Estate estate);

    /** Declared lineage. Into a whole table it does not say which column the data lands in, so it may be in any. */
    record Declared(Address carrier, Position at, Point from, Point to) implements Edge {
        @Override
        public List<Point> forward(Point point, Estate estate) {
            return List.of(to);
        }

        @Override
        public List<Point> backward(Point point, Estate estate) {
            return List.of(from);
        }
    }

    /** A job copies a table to a data source, column by column. */
    record Synced(Address carrier, Point from, Point to, Landing landing, String dataSource) implements Edge {
        @Override
        public Position at() {
            return landing.mapping().at();
        }

        @Override
        public List<Point> forward(Point point, Estate estate) {
            return point.isWhole()
                    ? List.of(to)
                    : landing.namesOf(point.column()).stream()
                            .map(name -> to.column(name, estate))
                            .toList();
        }

        @Override
        public List<Point> backward(Point point, Estate estate) {
            Items<ColumnSpec> declared = landing.columns();
            return point.isWhole()
                    ? List.of(from)
                    : landing.sourcesOf(point.column()).stream()
                            .filter(name -> declared.isEmpty()
                                    || declared.namedInAnyCase(name).isKnown())
                            .map(name -> from.column(name, estate))
                            .toList();
        }
    }
}
