package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.dictionary.Dictionary;
import dev.metaplan.dataworks.exchange.dictionary.ReturnedSheet;
import dev.metaplan.dataworks.exchange.dictionary.RowResult;
import dev.metaplan.dataworks.exchange.dictionary.SheetEdits;
import dev.metaplan.dataworks.exchange.edit.Editor;
import dev.metaplan.dataworks.exchange.edit.SourceWriter;
import dev.metaplan.dataworks.exchange.edit.Tidying;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.exchange.importing.NewFiles;
import dev.metaplan.dataworks.exchange.report.JsonReport;
import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** {@code import} from a steward's sheet. Without update it only says what it would do. */
record SheetImportGoal(Invocation invocation, ImportMode mode) {
    private static final String REPORT = "import.json";
    private static final int MOST_LINES = 100;

    void run(String environmentName, Path file, SheetFormat format) {
        invocation.discard(REPORT);
        Project project = new ValidateGoal(invocation).readable();
        Environment environment = project.settings().targetOrCatalog(environmentName);
        SheetEdits edits = SheetEdits.of(
                read(file, format, project.estate(environment.name())),
                project,
                environment.name(),
                new Editor(invocation.loader(), invocation.sources(), project));
        boolean writes = mode.updates() && !mode.checksOnly();
        if (writes) {
            new SourceWriter(invocation.sources()).write(edits.rewrite());
            var files = new NewFiles(invocation.sources(), mode, invocation.log()::warn);
            edits.annotations()
                    .forEach((address, spec) -> files.add(
                            address,
                            Tidying.plain(Kinds.of(address), spec.with(Keys.ID, address.path())),
                            Mapping.empty()
                                    .with(
                                            Keys.ENVIRONMENTS,
                                            NewFiles.environments(
                                                    Kinds.of(address), environment, project.settings()))));
        }
        Map<RowResult.Status, List<RowResult>> rows = new EnumMap<>(RowResult.Status.class);
        Stream.of(RowResult.Status.values())
                .forEach(status -> rows.put(
                        status,
                        edits.rows().stream()
                                .filter(row -> row.status() == status)
                                .toList()));
        ToIntFunction<RowResult.Status> number =
                status -> rows.getOrDefault(status, List.of()).size();
        report(edits, rows, writes);
        invocation
                .log()
                .info((writes ? "Rows: " : "With -Ddataworks.update, the rows would be: ")
                        + number.applyAsInt(RowResult.Status.APPLIED) + " applied, "
                        + number.applyAsInt(RowResult.Status.UNCHANGED) + " unchanged, "
                        + number.applyAsInt(RowResult.Status.CONFLICT) + " in conflict, "
                        + number.applyAsInt(RowResult.Status.WRONG) + " wrong. See " + invocation.shown(REPORT) + ".");
        int refused = number.applyAsInt(RowResult.Status.CONFLICT) + number.applyAsInt(RowResult.Status.WRONG);
        if (refused > 0) {
            throw new Failure(count(refused, "row") + " cannot be applied, as shown above."
                    + (writes ? " The others are written." : ""));
        } else if (mode.checksOnly() && number.applyAsInt(RowResult.Status.APPLIED) > 0) {
            throw new Failure("The sheet has edits that the files lack. Import it with -Ddataworks.update.");
        }
    }

    private List<RowResult> read(Path file, SheetFormat format, Estate estate) {
        ReturnedSheet sheet = ReturnedSheet.read(file, format, new Dictionary(estate), mode.replacesComments());
        if (!sheet.ignored().isEmpty()) {
            invocation.log().warn(Wording.oneLine("Not imported: " + Wording.some(sheet.ignored(), 20) + "."));
        }
        return sheet.rows();
    }

    private void report(SheetEdits edits, Map<RowResult.Status, List<RowResult>> rows, boolean written) {
        try {
            Json.pretty(
                    Files.createDirectories(invocation.output()).resolve(REPORT),
                    JsonReport.VERSIONED.with("written", Scalar.of(written)),
                    "rows",
                    edits.rows().stream().map(RowResult::json).iterator());
        } catch (IOException e) {
            throw new Failure("Cannot write " + invocation.shown(REPORT) + ": " + e, e);
        }
        rows.forEach((status, some) -> {
            Severity severity = status == RowResult.Status.APPLIED ? Severity.INFO : Severity.ERROR;
            if (status != RowResult.Status.UNCHANGED) {
                some.stream().limit(MOST_LINES).forEach(row -> invocation.log().write(severity, row.toString()));
                if (some.size() > MOST_LINES) {
                    invocation.log().write(severity, "... and " + (some.size() - MOST_LINES) + " more");
                }
            }
        });
    }
}
