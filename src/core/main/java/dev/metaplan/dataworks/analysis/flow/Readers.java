package dev.metaplan.dataworks.analysis.flow;

import dev.metaplan.dataworks.model.kind.flow.Intake;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The intakes of all resources, asked which of them may take a table. Not thread-safe. */
final class Readers {
    private static final String ANY = "";

    /** One intake. The hosting is all that is behind its data source. */
    record Reader(Intake intake, Intake.Filter selection, Hosting hosting) {}

    private record Match(Intake.Filter selection, Gaps.Gap gap) {}

    private final List<Reader> all;
    private final Map<String, List<Reader>> byDatabase = new HashMap<>();
    private final IdentityHashMap<Hosting, Map<String, List<Match>>> byHosting = new IdentityHashMap<>();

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
                .map(Hosting::folded)
                .distinct();
    }

    Stream<Gaps.Gap> of(HostedTables.Table hosted) {
        Map<String, List<Match>> byTable = byHosting.computeIfAbsent(hosted.hosting(), this::byTable);
        return Stream.of(ANY, Hosting.folded(hosted.name()))
                .flatMap(key -> byTable.getOrDefault(key, List.of()).stream())
                .filter(match -> match.selection().mayTake("Table", hosted.name()))
                .map(Match::gap);
    }

    private Map<String, List<Match>> byTable(Hosting hosting) {
        Map<String, List<Match>> byTable = new HashMap<>();
        Stream<Reader> candidates = hosting.isVague()
                ? all.stream()
                : Stream.concat(Stream.of(ANY), hosting.names().stream())
                        .flatMap(key -> byDatabase.getOrDefault(key, List.of()).stream());
        candidates.forEach(reader -> {
            Intake.Filter selection = reader.selection();
            boolean isRemote = !hosting.mayShareAWayWith(reader.hosting());
            // A mapping that names no database stays in those of its own data source.
            boolean reaches = !isRemote
                    || (hosting.sharesAServerWith(reader.hosting())
                            && (selection.restricts("Database") || selection.restricts("Schema")));
            if (reaches && maySelect(reader, hosting)) {
                var match = new Match(
                        selection,
                        new Gaps.Gap(reader.intake().carrier(), reader.intake().at(), "", isRemote));
                keys(reader, "Table")
                        .forEach(key -> byTable.computeIfAbsent(key, any -> new ArrayList<>(1))
                                .add(match));
            }
        });
        return byTable;
    }

    private static boolean maySelect(Reader reader, Hosting hosting) {
        Intake.Filter selection = reader.selection();
        if (hosting.isVague() || !hosting.database().isEmpty()) {
            // People also give a schema's name where a database's belongs.
            return selection.mayTake("Schema", hosting.schema())
                    && (selection.mayTake("Database", hosting.database())
                            || (!hosting.schema().isEmpty()
                                    && selection.restricts("Database")
                                    && selection.mayTake("Database", hosting.schema())));
        }
        // The Database is a database or a schema. For those of the job's own source, the preview has decided which.
        boolean bySchema = selection.restricts("Schema");
        boolean isDecided = bySchema
                && hosting.dataSources().contains(Hosting.folded(reader.intake().dataSource()))
                && selection.onlyNames("Database").isEmpty();
        return (bySchema && selection.mayTake("Schema", hosting.name()))
                || (!isDecided && selection.mayTake("Database", hosting.name()));
    }
}
