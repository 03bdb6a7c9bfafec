package dev.metaplan.dataworks.model.kind.flow;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Optional;

/**
 * A rule by which a resource takes tables from a data source, such as a job's table mapping.
 *
 * @param type that of the data source
 * @param filter empty if the rule has a mistake
 * @param undeclared something that it takes and that is not declared. The name is empty if none of its tables is
 */
public record Intake(
        Address carrier,
        Position at,
        String dataSource,
        String type,
        Optional<Filter> filter,
        Optional<String> undeclared) {
    /** The names that it takes at each level: Database, Schema and Table. */
    public interface Filter {
        /** Empty if the level may also take names that it does not spell out. */
        Optional<List<String>> onlyNames(String level);

        boolean restricts(String level);

        /** Whether it may take what has this name, which a server may keep in another case. An empty name may be any. */
        boolean mayTake(String level, String name);
    }
}
