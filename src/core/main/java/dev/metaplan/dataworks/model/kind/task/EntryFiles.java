package dev.metaplan.dataworks.model.kind.task;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.ReadFromCode;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.table.TableKind;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives each file the reader of the first entry that selects it, and reports the entries that do not say what they must. */
record EntryFiles(ReadFromCode.Code code, Estate estate, Findings findings) {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([\\w.]+)}");

    Map<SourceFile, TaskReader> readers() {
        Map<String, SourceFile> byPath = code.files().stream().collect(toMap(SourceFile::path, file -> file));
        Map<SourceFile, TaskReader> readers = new LinkedHashMap<>();
        for (TaskEntry entry : TaskEntry.all(code.entries())) {
            List<SourceFile> files = entry.files().stream()
                    .flatMap(pattern -> selected(pattern, readers.keySet()).stream())
                    .distinct()
                    .toList();
            boolean needsDatabase = files.stream()
                    .map(SourceFile::path)
                    .anyMatch(path ->
                            TaskReader.isSql(path) && FlowSpec.pathsBeside(path).noneMatch(byPath::containsKey));
            Optional<Address> database = database(entry, needsDatabase);
            Optional<Dialect> dialect = dialect(entry, database);
            Map<String, String> parameters = new HashMap<>();
            entry.parameters()
                    .forEach(given -> parameters.put(given.key(), given.value().text()));
            checkUsed(entry, files);
            boolean schemas = entry.schemas().isTrue();
            for (SourceFile file : files) {
                Optional<SourceFile> spec = FlowSpec.pathsBeside(file.path())
                        .flatMap(path -> Stream.ofNullable(byPath.get(path)))
                        .findFirst();
                readers.put(file, new TaskReader(database, dialect, schemas, parameters, code.masks(), spec, Map.of()));
            }
        }
        return readers;
    }

    /** A link that stands where a folder of them could is one of them, so that it is reported. */
    private List<SourceFile> selected(Node typed, Set<SourceFile> taken) {
        var pattern = new FilePattern(typed.text());
        if (pattern.leavesTheProject()) {
            findings.add(
                    Rule.INVALID_VALUE,
                    typed.at(),
                    quote(typed.text()) + " is not below the POM's folder",
                    "Move the files there, or the POM to a folder above them.");
            return List.of();
        }
        List<SourceFile> matching = code.files().stream()
                .filter(file -> !FlowSpec.isOne(file.path())
                        && !file.isAppleDouble()
                        && (pattern.matches(Position.withinModule(file.path()))
                                || (!file.problem().isEmpty()
                                        && pattern.mayMatchIn(Position.withinModule(file.path())))))
                .toList();
        List<SourceFile> free =
                matching.stream().filter(file -> !taken.contains(file)).toList();
        if (free.isEmpty()) {
            findings.add(
                    Rule.UNMATCHED_PATTERN,
                    typed.at(),
                    quote(typed.text())
                            + (matching.isEmpty() ? " matches no file" : " matches only files of an earlier entry"),
                    matching.isEmpty()
                            ? "It starts in the POM's folder. A * stays within a folder, and ** crosses them, as in etl/**/*.sql."
                            : "The first entry that matches a file takes it. Move this one up, or remove it.");
        }
        return free;
    }

    /** It need not be declared itself where others of its server are, as scripts may name the database of every table. */
    private Optional<Address> database(TaskEntry entry, boolean needed) {
        Node named = entry.database();
        if (named.isAbsent() && needed) {
            findings.add(
                    Rule.MISSING_KEY,
                    entry.node().at(),
                    "An entry under 'tasks' that selects SQL or shell files needs 'database'",
                    "Name the Database of the tables that they write with no database, as in maxcompute/main/dw.");
        }
        var address = new Address(Catalog.DATABASE, named.text());
        if (address.segments().size() == 3
                && !estate.within(Catalog.DATABASE, address.scope()).isEmpty()
                && address.name().matches("default|public")) {
            return Optional.of(address);
        }
        return TableKind.database(named, estate, findings).map(Resource::address);
    }

    private Optional<Dialect> dialect(TaskEntry entry, Optional<Address> database) {
        Optional<Dialect> dialect = Dialect.named(entry.dialect().text())
                .or(() -> database.flatMap(found -> TaskEntry.dialectOf(found.segment(0))));
        if (dialect.isEmpty() && database.isPresent() && entry.dialect().isAbsent()) {
            findings.add(
                    Rule.MISSING_KEY,
                    entry.node().at(),
                    "The type " + quote(database.get().segment(0))
                            + " names no dialect of SQL, so this entry needs 'dialect'",
                    "Add one, such as dialect: hive.");
        } else if (entry.schemas().isTrue()
                && dialect.filter(found -> found != Dialect.MAXCOMPUTE).isPresent()) {
            findings.add(
                    Rule.INVALID_COMBINATION,
                    entry.schemas().at(),
                    "Only MaxCompute has the setting 'schemas'",
                    "Remove it.");
        }
        return dialect;
    }

    private void checkUsed(TaskEntry entry, List<SourceFile> files) {
        for (Mapping.Entry parameter : files.isEmpty() ? List.<Mapping.Entry>of() : entry.parameters()) {
            Pattern use = Pattern.compile("[${:.]\\h*" + Pattern.quote(parameter.key()) + "\\b");
            if (files.stream().noneMatch(file -> use.matcher(file.text()).find())) {
                Set<String> used = files.stream()
                        .flatMap(file -> PARAMETER.matcher(file.text()).results())
                        .map(found -> found.group(1))
                        .collect(toCollection(TreeSet::new));
                findings.add(
                        Rule.UNUSED_VARIABLE,
                        parameter.at(),
                        "No file of this entry uses the parameter " + quote(parameter.key()),
                        Wording.suggest(parameter.key(), used, "Remove it."));
            }
        }
    }
}
