package dev.metaplan.dataworks.analysis.flow;

import dev.metaplan.dataworks.model.kind.preview.Selection;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The table mappings of all jobs, asked which of them may take a table. Not thread-safe. */
final class Readers {
    private static final String ANY = "";

    /** One table mapping. The home is all that is behind its data source. */
    record Reader(Address job, Position at, Selection selection, String source, Home home) {}

    /** The flag is as in {@link Gaps.Gap}. */
    record Match(Reader reader, boolean isRemote) {}

    private final List<Reader> all;
    private final Map<String, List<Reader>> byDatabase = new HashMap<>();
    private final IdentityHashMap<Home, Map<String, List<Match>>> byHome = new IdentityHashMap<>();

    Readers(List<Reader> all) {
        this.all = all;
        for (Reader reader : all) {
            (reader.selection().restricts("Schema") ? Stream.of(ANY) : keys(reader, "Database"))
                    .forEach(key -> byDatabase
                            .computeIfAbsent(key, any -> new ArrayList<>(1))
                            .add(reader));
        }
    }

    /** The names that a mapping spells out, so that it is tried only where it may matter. */
    private static Stream<String> keys(Reader reader, String level) {
        return reader.selection().onlyNames(level).orElse(List.of(ANY)).stream()
                .map(Home::folded)
                .distinct();
    }

    Stream<Match> of(Sites.Site site) {
        Map<String, List<Match>> byTable = byHome.computeIfAbsent(site.home(), this::byTable);
        return Stream.of(ANY, Home.folded(site.table()))
                .flatMap(key -> byTable.getOrDefault(key, List.of()).stream())
                .filter(match -> match.reader().selection().mayTake("Table", site.table()));
    }

    private Map<String, List<Match>> byTable(Home home) {
        Map<String, List<Match>> byTable = new HashMap<>();
        Stream<Reader> candidates = home.isVague()
                ? all.stream()
                : Stream.concat(Stream.of(ANY), home.names().stream())
                        .flatMap(key -> byDatabase.getOrDefault(key, List.of()).stream());
        candidates.forEach(reader -> {
            Selection selection = reader.selection();
            boolean isRemote = !home.mayShareAWayWith(reader.home());
            // A mapping that names no database stays in those of its own data source.
            boolean reaches = !isRemote
                    || (home.sharesAServerWith(reader.home())
                            && (selection.restricts("Database") || selection.restricts("Schema")));
            if (reaches && maySelect(reader, home)) {
                keys(reader, "Table")
                        .forEach(key -> byTable.computeIfAbsent(key, any -> new ArrayList<>(1))
                                .add(new Match(reader, isRemote)));
            }
        });
        return byTable;
    }

    private static boolean maySelect(Reader reader, Home home) {
        Selection selection = reader.selection();
        if (home.isVague() || !home.database().isEmpty()) {
            // People also give a schema's name where a database's belongs.
            return selection.mayTake("Schema", home.schema())
                    && (selection.mayTake("Database", home.database())
                            || (!home.schema().isEmpty()
                                    && selection.restricts("Database")
                                    && selection.mayTake("Database", home.schema())));
        }
        // The Database is a database or a schema. For those of the job's own source, the preview has decided which.
        boolean bySchema = selection.restricts("Schema");
        boolean isDecided = bySchema
                && home.dataSources().contains(Home.folded(reader.source()))
                && selection.onlyNames("Database").isEmpty();
        return (bySchema && selection.mayTake("Schema", home.name()))
                || (!isDecided && selection.mayTake("Database", home.name()));
    }
}
