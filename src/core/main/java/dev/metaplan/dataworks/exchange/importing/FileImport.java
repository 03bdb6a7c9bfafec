package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Tidied;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.sql.Replay;
import dev.metaplan.dataworks.sql.layout.FileNames;
import dev.metaplan.dataworks.sql.layout.Layout;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Imports jobs from JSON and tables from SQL. It calls no service. */
public final class FileImport {
    private static final Kind JOB = Kinds.with(Capability.MOVES_DATA).get(0);

    /** What editors and macOS leave beside a file. */
    private static final Pattern SIDE_FILE = Pattern.compile("(?s)\\.[#_].*");

    private final Importer importer;
    private final Destination destination;
    private final Reading reading;
    private final Only only;
    private final Map<Address, String> origins = new HashMap<>();
    private final List<Address> seen = new ArrayList<>();

    /**
     * Where tables go.
     *
     * @param database as {@code type/instance/name}, or a native id; empty if none was given
     */
    public record Destination(String database, boolean external, List<String> dataSources) {
        public Destination {
            if (!database.isEmpty() && !database.matches("[a-z0-9][a-z0-9_]*/[^/]+/[^/]+|" + NativeIds.DATABASE_ID)) {
                throw new Failure(
                        "dataworks.database cannot be " + quote(database)
                                + ". Write type/instance/name, as in mysql/main/shop, or a native id, as in hms-database:cluster::dw.");
            }
        }
    }

    /** How files are read. The charset is not for JSON, which is always UTF-8. */
    public record Reading(Dialect dialect, Charset charset) {}

    public FileImport(Importer importer, Destination destination, Reading reading, Only only) {
        this.importer = importer;
        this.destination = destination;
        this.reading = reading;
        this.only = only;
    }

    /** Reads a file, or those below a folder. */
    public void run(Path from) {
        List<Path> files = filesBelow(from);
        boolean hasTables = files.stream().anyMatch(Layout::hasTables);
        List<Path> json = files.stream()
                .filter(file -> isJson(file) && !Layout.isBookkeeping(file) && !Layout.hasTables(file))
                .toList();
        if (!hasTables && json.isEmpty()) {
            throw new Failure("dataworks.from takes .json, .sql, .hql and .ddl files, and " + from
                    + " has none. A sheet must be named itself, and be .xlsx or .csv.");
        } else if (hasTables && destination.database().isEmpty()) {
            throw new Failure(
                    "Say where the tables go with -Ddataworks.database=type/instance/name, as in mysql/main/shop.");
        }
        importer.mode
                .listed()
                .filter(any -> !hasTables)
                .ifPresent(listed -> listed.entry().requireNoKeyForScripts());
        List<Position> others = new ArrayList<>();
        int jobs = 0;
        for (Path file : json) {
            jobs += readJobs(file, others);
        }
        // Beside scripts alone, such a file is some tool's setting or data.
        if (jobs > 0 || !hasTables) {
            others.forEach(
                    at -> importer.problem(at + " This is not a CreateDIJob request, a GetDIJob reply or a FileSpec."));
        }
        if (hasTables) {
            scripts(files).run(from, only, this::isWanted);
        }
        requireMatches();
    }

    /** Only reads the scripts. */
    public Claims claims(Path from) {
        return destination.database().isEmpty()
                ? Claims.NONE
                : scripts(filesBelow(from)).claims(only);
    }

    private static List<Path> filesBelow(Path from) {
        try (Stream<Path> all = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            // A link that leads nowhere stays in the list, as what it stood for is missing.
            return all.filter(file -> Files.isRegularFile(file) || !Files.exists(file))
                    .filter(file -> !SIDE_FILE.matcher(FileNames.of(file)).matches())
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(e);
        }
    }

    private static Failure unreadable(Exception cause) {
        return new Failure("Cannot read dataworks.from: " + cause, cause);
    }

    /** A pattern may also be there to prune a table, which the source then lacks. */
    private void requireMatches() {
        importer.updates.revisions().stream()
                .filter(revision -> revision.wanted().isAbsent())
                .forEach(revision -> seen.add(revision.address()));
        importer.requireMatches(only, seen);
    }

    private static boolean isJson(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    private static ParsedFile parse(Path file) {
        try {
            return ParsedFile.of(SourceFile.read(file.toString(), Files.newInputStream(file)));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Gives the number of jobs, and adds the places of the documents that are none. */
    private int readJobs(Path file, List<Position> others) {
        ParsedFile parsed = parse(file);
        parsed.findings().forEach(finding -> importer.problem(finding.at() + " " + finding.message()));
        String stem = FileNames.of(file).replaceFirst("\\.\\w+$", "");
        int jobs = 0;
        for (Node document : parsed.findings().isEmpty() ? parsed.documents() : List.<Node>of()) {
            for (Node item : document instanceof Sequence ? document.items() : List.of(document)) {
                Optional<Mapping> job = Tidied.of(JOB).fromDocument(item, stem);
                job.ifPresentOrElse(found -> takeJob(found, item.at()), () -> others.add(item.at()));
                jobs += job.isPresent() ? 1 : 0;
            }
        }
        return jobs;
    }

    private void takeJob(Mapping job, Position at) {
        var address = new Address(JOB.prefix(), new JobSpec(job).name().text());
        if (isWanted(address, at.toString())) {

            importer.find(address)
                    .ifPresentOrElse(
                            declared -> importer.compare(declared, Differences.asLoaded(address, job)),
                            () -> importer.write(address, job, Mapping.empty()));
        }
    }

    private ScriptImport scripts(List<Path> files) {
        ScriptDatabases databases = ScriptDatabases.of(importer, destination);
        var start =
                new DatabaseName(databases.start().segment(1), databases.start().name());
        return new ScriptImport(importer, databases, Replay.of(files, reading.dialect(), reading.charset(), start));
    }

    private boolean isWanted(Address address, String origin) {
        seen.add(address);
        boolean wanted = only.test(address) && importer.claim(address);
        String first = wanted ? origins.putIfAbsent(address, origin) : null;
        if (first != null) {
            importer.problem(origin + " Left out a second " + address + ". The first is in " + first + "; rename one"
                    + (Kinds.has(address, Capability.HOLDS_ROWS) ? ", or import it into another instance." : "."));
        }
        return wanted && first == null;
    }
}
