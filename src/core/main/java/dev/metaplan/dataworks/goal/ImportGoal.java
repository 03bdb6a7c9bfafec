package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.items;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.exchange.importing.Checkpoint;
import dev.metaplan.dataworks.exchange.importing.CrawledImport;
import dev.metaplan.dataworks.exchange.importing.EnvironmentImport;
import dev.metaplan.dataworks.exchange.importing.FileImport;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.exchange.importing.ImportScope;
import dev.metaplan.dataworks.exchange.importing.Importer;
import dev.metaplan.dataworks.exchange.importing.TaskImport;
import dev.metaplan.dataworks.exchange.importing.Updates;
import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.goal.editing.DeployedNames;
import dev.metaplan.dataworks.goal.editing.ImportOutcome;
import dev.metaplan.dataworks.goal.editing.SheetImport;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.ServiceAccess;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code import}: writes files for what exists already, and updates them on request. It never writes to the service. */
public record ImportGoal(Invocation invocation, Options options, ImportMode mode) {

    /** The properties as they were typed; those not given are empty. */
    public record Options(
            String environment,
            String instances,
            String tables,
            String lineage,
            String only,
            String from,
            String database,
            boolean external,
            String dataSource,
            String dialect,
            String encoding,
            String tasks) {

        public static Options ofTasks(String environment, String folder) {
            return new Options(environment, "", "", "", "", "", "", false, "", "", "", folder);
        }
    }

    public void run() {
        if (new ListedImports(invocation).takesOver(options, mode)) {
            return;
        }
        checkOptions();
        Path from = invocation.project().resolve(options.from());
        Optional<SheetFormat> sheet =
                options.from().isEmpty() ? Optional.empty() : SheetFormat.of(from, charset(options.encoding()));
        if (sheet.isEmpty()) {
            importResources(from);
        } else if (options.external()
                || mode.prunes()
                || mode.joinsShards()
                || !(options.only() + options.database() + options.dataSource() + options.dialect()).isEmpty()) {
            throw new Failure(
                    "A sheet is imported with dataworks.update or dataworks.check, dataworks.env and dataworks.encoding, and no other property.");
        } else {
            new SheetImport(invocation, mode).run(options.environment(), from, sheet.get());
        }
    }

    private void importResources(Path from) {
        boolean live = options.from().isEmpty();
        Settings settings = new Validation(invocation).settings();
        Environment environment = live || !options.environment().isEmpty()
                ? settings.target(options.environment())
                : settings.checked().get(0);
        Project before = invocation.load(Environment.LOCAL);
        // A declaration that cannot be read might be imported a second time. With an empty name, this asks for any.
        if (before.estate(environment.name()).mayDeclare("")) {
            FindingsConsole.print(before.findings(), before.files(), invocation.log());
            throw new Failure(
                    "Some files cannot be read, so there is no telling what is declared already. Mend them first.");
        }
        List<Resource> declared = Stream.concat(
                        Stream.of(before.estate(environment.name())), before.estates().values().stream())
                .flatMap(estate -> estate.all().stream())
                .toList();
        // Without dataworks.env, scripts update the files for every environment. A service speaks only for its own.
        List<String> updated = options.environment().isEmpty() ? settings.names() : List.of(environment.name());
        var updates = new Updates(before, updated, mode, new DeployedNames(invocation, settings));
        var importer = new Importer(invocation.sources(), declared, mode, updates, invocation.log());
        try {
            if (live) {
                fromEnvironment(importer, environment, before);
            } else {
                files(importer).run(from);
            }
        } finally {
            importer.flush();
        }
        new ImportOutcome(invocation, mode, importer, updates)
                .finish(
                        before,
                        environment,
                        live && !isCrawled() && options.tasks().isEmpty());
    }

    FileImport files(Importer importer) {
        var destination =
                new FileImport.Destination(options.database(), options.external(), items(options.dataSource()));
        var reading = new FileImport.Reading(dialect(), charset(options.encoding()));
        return new FileImport(importer, destination, reading, Only.of(options.only()));
    }

    /** Whether it reads the tables that crawlers have collected, and not objects that the project is to manage. */
    private boolean isCrawled() {
        return options.from().isEmpty()
                && (options.external() || !options.dataSource().isEmpty());
    }

    private void checkOptions() {
        boolean live = options.from().isEmpty();
        if (!options.tasks().isEmpty()) {
            if (mode.joinsShards() || !options.equals(Options.ofTasks(options.environment(), options.tasks()))) {
                throw new Failure(
                        "dataworks.tasks goes with dataworks.env, dataworks.update, dataworks.check and dataworks.prune, and no other property.");
            }
        } else if (live && !(options.database() + options.dialect() + options.encoding()).isEmpty()) {
            throw new Failure(
                    "dataworks.database, dataworks.dialect and dataworks.encoding go with dataworks.from, which is not given.");
        } else if (!live && !(options.instances() + options.tables() + options.lineage()).isEmpty()) {
            throw new Failure(
                    "dataworks.instances, dataworks.tables and dataworks.lineage are for importing from an environment, and dataworks.from reads files.");
        } else if (isCrawled() && (options.dataSource() + options.tables()).isEmpty()) {
            throw new Failure(
                    "dataworks.external goes with dataworks.from, dataworks.tables or dataworks.dataSource, and none is given.");
        } else if (isCrawled() && !(options.instances() + options.lineage()).isEmpty()) {
            throw new Failure(
                    "dataworks.instances and dataworks.lineage are not for crawled tables. Import them in a run of their own.");
        } else if (isCrawled() && !options.external() && !options.tables().isEmpty()) {
            throw new Failure(
                    "With dataworks.dataSource, dataworks.tables needs dataworks.external. Without both it imports annotations.");
        } else if (live && !isCrawled() && mode.prunes()) {
            throw new Failure(
                    "dataworks.prune is for scripts, crawled tables and tasks. What was deleted in the console is shown by dataworks:drift.");
        }
    }

    private void fromEnvironment(Importer importer, Environment environment, Project project) {
        var scope =
                new ImportScope(items(options.instances()), items(options.tables()), Only.of(options.only()), depth());
        var checkpoint = new Checkpoint(invocation.output().resolve("import-" + environment.name() + ".progress"));
        try (var target = new ServiceAccess(invocation, environment)) {
            invocation.info("Importing from " + target + ".");
            Service service = target.readOnly();
            if (!options.tasks().isEmpty()) {
                new TaskImport(service, environment, project, importer, options.tasks()).run();
            } else if (isCrawled()) {
                new CrawledImport(service, environment, project, importer).run(items(options.dataSource()), scope);
            } else {
                new EnvironmentImport(service, environment, project, importer, scope, checkpoint).run();
            }
        } catch (Failure e) {
            importer.flush();
            if (!mode.checksOnly() && importer.added() > 0) {
                invocation.info(importer.summary() + " Run it again to go on from here.");
            }
            throw e;
        }
    }

    private Dialect dialect() {
        if (options.dialect().isEmpty()) {
            return Dialect.named(options.database().split("[/-]", -1)[0]).orElse(Dialect.MIXED);
        }
        return Dialect.named(options.dialect())
                .orElseThrow(() -> new Failure("dataworks.dialect cannot be " + quote(options.dialect()) + ". "
                        + Wording.oneOf(options.dialect(), Dialect.names())));
    }

    static Charset charset(String encoding) {
        try {
            return encoding.isEmpty() ? StandardCharsets.UTF_8 : Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            throw new Failure(
                    "dataworks.encoding cannot be " + quote(encoding)
                            + ". Use a name such as UTF-8, GB18030 or UTF-16.",
                    e);
        }
    }

    private ImportScope.Depth depth() {
        return Stream.of(ImportScope.Depth.values())
                .filter(depth -> Wording.word(depth).equals(options.lineage().isEmpty() ? "tables" : options.lineage()))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        "dataworks.lineage cannot be " + quote(options.lineage()) + ". Use none, tables or columns."));
    }
}
