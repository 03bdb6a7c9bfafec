package dev.metaplan.dataworks.analysis.diff;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Mention;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The tables that a change takes away, and the tasks that still name them.
 *
 * @param tables by their folded addresses, as a task may spell them in any case
 */
record DroppedTables(Map<String, Address> tables) {
    static DroppedTables between(Stream<Project> then, Stream<Project> now) {
        Set<Address> left = tablesOf(now).collect(toSet());
        return new DroppedTables(tablesOf(then)
                .filter(table -> !left.contains(table))
                .collect(toMap(Address::folded, table -> table, (first, second) -> first)));
    }

    private static Stream<Address> tablesOf(Stream<Project> projects) {
        return projects.flatMap(project -> project.estates().values().stream())
                .flatMap(estate -> Kinds.all(estate, Capability.HOLDS_ROWS).stream())
                .map(Resource::address);
    }

    /** Picks the findings that miss one of them. Any other unknown table is only a doubt. */
    Predicate<Finding> missedIn(Project project) {
        Set<String> files = project.findings().stream()
                .filter(finding -> finding.rule() == Rule.MISSING_TABLE && !tables.isEmpty())
                .map(finding -> finding.at().file())
                .collect(toSet());
        Set<Position> places = project.estates().values().stream()
                .flatMap(estate -> mentions(project, estate, file -> files.contains(file.path())))
                .map(Mention::at)
                .collect(toSet());
        return finding -> finding.rule() == Rule.MISSING_TABLE && places.contains(finding.at());
    }

    /** Validation says nothing of a table whose Database is not declared, so the uses of these have no finding yet. */
    List<Finding> withoutDatabase(Project project) {
        return project.settings()
                .graded(project.estates().values().stream()
                        .flatMap(estate -> withoutDatabase(project, estate))
                        .distinct()
                        .toList());
    }

    private Stream<Finding> withoutDatabase(Project project, Estate estate) {
        var gone = new DroppedTables(tables.values().stream()
                .filter(table -> estate.find(Catalog.databaseOf(table)).isEmpty())
                .collect(toMap(Address::folded, table -> table)));
        Set<String> databases = gone.tables.keySet().stream()
                .map(table -> Address.parse(table).segment(2))
                .collect(toSet());
        List<Mention> named = gone.mentions(
                        project,
                        estate,
                        file -> !databases.isEmpty()
                                && (databases.stream().anyMatch(file.text().toLowerCase(Locale.ROOT)::contains)
                                        || gone.haveEdgeIn(file, estate)))
                .toList();
        Set<Mention.Target> created = named.stream()
                .filter(mention -> mention.role() == Mention.Role.DECLARATION)
                .map(Mention::target)
                .collect(toSet());
        Set<List<Object>> reported = new HashSet<>();
        return named.stream()
                .filter(use -> !created.contains(use.target())
                        && reported.add(List.of(use.at().file(), use.target())))
                .map(this::finding);
    }

    /** A task may build the name of a database from a parameter. */
    private boolean haveEdgeIn(SourceFile file, Estate estate) {
        return estate.find(Kinds.CODE.addressOf(file.path())).stream()
                .flatMap(task -> Kinds.edgesOf(task).edges(task, estate).stream())
                .anyMatch(edge -> has(edge.from().holder()) || has(edge.to().holder()));
    }

    private Finding finding(Mention use) {
        String table = new Asset(((Mention.Addressed) use.target()).holder(), "").label();
        String message = "No file declares " + quote(table) + " or its Database any more";
        return Finding.of(Rule.MISSING_TABLE, use.at(), message, "Keep it declared, or change the task first.")
                .about(Kinds.CODE.addressOf(use.at().file()).toString());
    }

    /** Where the tasks among some files name one of them. Those files are read again. */
    private Stream<Mention> mentions(Project project, Estate estate, Predicate<SourceFile> chosen) {
        return project.allFiles().stream().filter(chosen).flatMap(file -> {
            var mentions = new Mentions();
            estate.find(Kinds.CODE.addressOf(file.path()))
                    .ifPresent(task -> Kinds.CODE.mention(task, file, estate, mentions));
            return mentions.list().stream().filter(this::isNamedBy);
        });
    }

    private boolean isNamedBy(Mention mention) {
        return mention.role() != Mention.Role.COMPUTED
                && mention.target() instanceof Mention.Addressed table
                && table.column().isEmpty()
                && has(table.holder());
    }

    private boolean has(String holder) {
        return tables.containsKey(holder.toLowerCase(Locale.ROOT));
    }
}
