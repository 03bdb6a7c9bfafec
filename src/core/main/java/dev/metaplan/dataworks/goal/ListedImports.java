package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.settings.ImportEntry;
import dev.metaplan.dataworks.exchange.importing.Claims;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.exchange.importing.Importer;
import dev.metaplan.dataworks.exchange.importing.Updates;
import dev.metaplan.dataworks.exchange.report.FindingsConsole;
import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The entries under {@code imports}. A bare {@code import} updates from them all, and {@code validate} checks them. */
record ListedImports(Invocation invocation) {

    /** Runs them if the command names no source of its own. */
    boolean takesOver(ImportGoal.Options typed, ImportMode mode) {
        boolean namesOnlyEnvironment = typed.equals(ImportGoal.Options.ofTasks(typed.environment(), ""));
        List<ImportEntry> entries =
                namesOnlyEnvironment ? new Validation(invocation).settings().imports() : List.of();
        if (entries.isEmpty()) {
            return false;
        } else if (!typed.environment().isEmpty()) {
            invocation.warn(
                    "With dataworks.env this imports from the service. To run the entries under imports, leave it out, in the POM too.");
            return false;
        }
        try {
            run(entries, mode);
        } finally {
            if (!mode.checksOnly()) {
                Project after = invocation.load("");
                FindingsConsole.print(after.findings(), after.files(), invocation.log());
            }
        }
        return true;
    }

    /** What import has to say about sources that match was said when they were imported, so it is shown only on failure. */
    void check(List<ImportEntry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        List<Runnable> lines = new ArrayList<>();
        Log log = invocation.log();
        try {
            new ListedImports(invocation.withLog((severity, line) -> lines.add(() -> log.write(severity, line))))
                    .run(entries, ImportMode.of("", true, false, false));
        } catch (Failure e) {
            lines.forEach(Runnable::run);
            throw e;
        }
        log.info("The files match " + count(entries.size(), "source") + " under imports.");
    }

    /** An entry that fails does not stop the others. */
    private void run(List<ImportEntry> entries, ImportMode mode) {
        // Entries that may share a database are all read first, so that none prunes the tables of another.
        long types = entries.stream()
                .map(entry -> entry.property("database").replaceFirst("[/-].*", ""))
                .distinct()
                .count();
        List<Claims> claims =
                types == entries.size() ? Collections.nCopies(entries.size(), Claims.NONE) : claims(entries);
        Map<String, List<String>> failures = new LinkedHashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            ImportEntry entry = entries.get(i);
            List<Claims> others = new ArrayList<>(claims);
            others.remove(i);
            var listed = new ImportMode.Listed(entry, others.stream().reduce(Claims.NONE, Claims::plus));
            invocation.info(
                    Wording.oneLine((mode.checksOnly() ? "Checking " : "Importing ") + entry.property("from") + "."));
            try {
                goal(entry, mode.of(listed)).run();
            } catch (Failure e) {
                failures.computeIfAbsent(String.valueOf(e.getMessage()), any -> new ArrayList<>())
                        .add(name(entry));
            }
        }
        if (!failures.isEmpty()) {
            throw new Failure(failures.entrySet().stream()
                    .map(failure -> String.join(", ", failure.getValue()) + ": " + failure.getKey())
                    .collect(joining(" ; ")));
        }
    }

    private List<Claims> claims(List<ImportEntry> entries) {
        Project project = invocation.load(Environment.LOCAL);
        List<Resource> declared = project.estates().values().stream()
                .flatMap(estate -> estate.all().stream())
                .toList();
        ImportMode mode = ImportMode.of("", true, false, false);
        var importer = new Importer(
                invocation.sources(),
                declared,
                mode,
                new Updates(project, List.of(), mode, address -> List.of()),
                Log.SILENT);
        return entries.stream()
                .map(entry -> {
                    try {
                        return goal(entry, mode)
                                .files(importer)
                                .claims(invocation.project().resolve(entry.property("from")));
                    } catch (Failure e) {
                        throw new Failure(name(entry) + ": " + e.getMessage(), e);
                    }
                })
                .toList();
    }

    private static String name(ImportEntry entry) {
        return entry.declared().at() + " " + entry.property("from");
    }

    private ImportGoal goal(ImportEntry entry, ImportMode mode) {
        if (SheetFormat.of(invocation.project().resolve(entry.property("from")), StandardCharsets.UTF_8)
                .isPresent()) {
            throw new Failure("A sheet is no source of tables. Import it with -Ddataworks.from.");
        }
        return new ImportGoal(invocation, options(entry), mode);
    }

    private static ImportGoal.Options options(ImportEntry entry) {
        return new ImportGoal.Options(
                entry.property("env"),
                "",
                "",
                "",
                entry.property("only"),
                entry.property("from"),
                entry.property("database"),
                entry.property("external").equals("true"),
                entry.property("dataSource"),
                entry.property("dialect"),
                entry.property("encoding"),
                "");
    }
}
