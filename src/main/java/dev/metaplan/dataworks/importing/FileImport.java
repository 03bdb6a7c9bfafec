package dev.metaplan.dataworks.importing;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.ParsedFile;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Position;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.kind.Validated;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.spec.DatabaseSpec;
import dev.metaplan.dataworks.spec.EntityTypeSpec;
import dev.metaplan.dataworks.spec.JobSpec;
import dev.metaplan.dataworks.spec.Keys;
import dev.metaplan.dataworks.sql.DatabaseName;
import dev.metaplan.dataworks.sql.Dialect;
import dev.metaplan.dataworks.sql.SqlSchema;
import dev.metaplan.dataworks.sql.SqlTable;
import dev.metaplan.dataworks.sql.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Imports jobs from JSON and tables from SQL. It calls no service. */
public final class FileImport {
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(json|sql|hql|ddl)$");

    private final Importer importer;
    private final Destination destination;
    private final Reading reading;
    private final List<AddressPattern> only;
    private final Map<Address, String> origins = new HashMap<>();

    /**
     * Where tables go.
     *
     * @param database as {@code type/instance/name}; empty if none was given
     */
    public record Destination(String database, boolean external, List<String> dataSources) {
        public Destination {
            if (!database.isEmpty() && !database.matches("[a-z0-9][a-z0-9_]*/[^/]+/[^/]+")) {
                throw new Failure("dataworks.database cannot be " + quote(database)
                        + ". Write type/instance/name, as in mysql/main/shop.");
            }
        }
    }

    /** How files are read. The charset is not for JSON, which is always UTF-8. */
    public record Reading(Dialect dialect, Charset charset) {}

    public FileImport(Importer importer, Destination destination, Reading reading, List<AddressPattern> only) {
        this.importer = importer;
        this.destination = destination;
        this.reading = reading;
        this.only = only;
    }

    /** Reads a file, or those below a folder. */
    public void run(Path from) {
        try (Stream<Path> all = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = all.filter(Files::isRegularFile)
                    .filter(file -> EXTENSION.matcher(file.toString()).find())
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new Failure("dataworks.from takes .json, .sql, .hql and .ddl files, and " + from
                        + " has none. A sheet must be named itself, and be .xlsx or .csv.");
            } else if (destination.database().isEmpty() && !files.stream().allMatch(FileImport::isJson)) {
                throw new Failure(
                        "Say where the tables go with -Ddataworks.database=type/instance/name, as in mysql/main/shop.");
            }
            for (Path file : files) {
                if (isJson(file)) {
                    readJobs(file);
                }
            }
            List<Path> scripts = files.stream().filter(file -> !isJson(file)).toList();
            if (!scripts.isEmpty()) {
                readTables(scripts, from);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new Failure("Cannot read dataworks.from: " + e, e);
        }
        importer.requireMatches(only, origins.keySet());
    }

    private static boolean isJson(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    private void readJobs(Path file) throws IOException {
        ParsedFile parsed = ParsedFile.of(SourceFile.read(file.toString(), Files.newInputStream(file)));
        parsed.findings().forEach(finding -> importer.problem(finding.at() + " " + finding.message()));
        String stem = EXTENSION.matcher(String.valueOf(file.getFileName())).replaceFirst("");
        for (Node document : parsed.findings().isEmpty() ? parsed.documents() : List.<Node>of()) {
            for (Node item : document instanceof Sequence ? document.items() : List.of(document)) {
                JobDocument.read(item, stem)
                        .ifPresentOrElse(
                                job -> takeJob(job, item.at()),
                                () -> importer.problem(item.at()
                                        + " This is not a CreateDIJob request, a GetDIJob reply or a FileSpec."));
            }
        }
    }

    private void takeJob(Mapping job, Position at) {
        var address = new Address(JobKind.PREFIX, new JobSpec(job).name().text());
        if (isWanted(address, at.toString())) {
            Kind kind = Kinds.of(address);
            // The mistakes of a file that is not imported are no concern here.
            var ignored = new Findings();
            importer.find(address)
                    .ifPresentOrElse(
                            declared -> importer.compare(
                                    declared,
                                    Validated.of(kind)
                                            .prepare(
                                                    kind.shape()
                                                            .read(job, kind.name(), ignored)
                                                            .asMapping(),
                                                    ignored)),
                            () -> importer.write(address, job, Mapping.empty()));
        }
    }

    private void readTables(List<Path> scripts, Path from) {
        var given = new Address(Catalog.DATABASE, destination.database());
        SqlSchema schema = SqlSchema.read(
                scripts, reading.dialect(), reading.charset(), new DatabaseName(given.segment(1), given.segment(2)));
        schema.notes().forEach(importer::note);
        schema.problems().forEach(importer::problem);
        if (schema.tables().isEmpty() && schema.problems().isEmpty()) {
            importer.note(from + " leaves no table.");
        }
        Function<DatabaseName, Address> databases = name ->
                importer.asDeclared(Address.of(Catalog.DATABASE, given.segment(0), name.instance(), name.name()));
        Function<TableName, Address> addresses = name -> importer.asDeclared(
                Address.of(Catalog.TABLE, databases.apply(name.database()).path(), name.name()));
        var tables = new TableImport(
                importer,
                only,
                Stream.concat(schema.tables().stream().map(SqlTable::name), schema.leftOut().stream())
                        .map(addresses)
                        .toList());
        for (SqlTable table : schema.tables()) {
            Address database = databases.apply(table.name().database());
            Address address = addresses.apply(table.name());
            List<Address> former = table.formerNames().stream().map(addresses).toList();
            if (!isWanted(address, table.script() + ":" + table.line()) || !importer.claim(database)) {
                continue;
            } else if (table.doubtful() && importer.mode().updates()) {
                importer.problem("Left " + address + " as it is: a statement about it was not understood.");
                continue;
            }
            boolean alone = !provide(database).external() && destination.external();
            tables.take(
                    new SourceTable(address, table.spec(), former, table.formerColumnNames(), true),
                    Mapping.empty().with(Keys.EXTERNAL, alone ? Scalar.of(true) : Scalar.ABSENT));
        }
        tables.finish(schema.databases().stream().map(databases).toList(), table -> true);
    }

    private boolean isWanted(Address address, String origin) {
        boolean wanted = (only.isEmpty() || only.stream().anyMatch(pattern -> pattern.matches(address)))
                && importer.claim(address);
        String first = wanted ? origins.putIfAbsent(address, origin) : null;
        if (first != null) {
            importer.problem(origin + " Left out a second " + address + ". The first is in " + first + "; rename one"
                    + (address.prefix().equals(Catalog.TABLE) ? ", or import it into another instance." : "."));
        }
        return wanted && first == null;
    }

    private Resource provide(Address database) {
        var type = new Address(Catalog.ENTITY_TYPE, database.segment(0) + Catalog.EXTENDED_SUFFIX);
        if (importer.find(database).isEmpty()) {
            if (!destination.external() && importer.find(type).isEmpty()) {
                importer.write(
                        type,
                        Mapping.empty()
                                .with(Keys.DISPLAY_NAME, database.segment(0))
                                .with(EntityTypeSpec.EXTEND, "TABLE"),
                        Mapping.empty());
            }
            importer.write(
                    database,
                    Mapping.empty().with(DatabaseSpec.DATA_SOURCE, Sequence.ofTexts(destination.dataSources())),
                    Mapping.empty().with(Keys.EXTERNAL, destination.external() ? Scalar.of(true) : Scalar.ABSENT));
        }
        Resource resource = importer.find(database).orElseThrow();
        if (!new DatabaseSpec(resource.spec()).dataSource().texts().containsAll(destination.dataSources())) {
            importer.note(database + " is declared already. Add " + String.join(", ", destination.dataSources())
                    + " to its dataSource.");
        }
        return resource;
    }
}
