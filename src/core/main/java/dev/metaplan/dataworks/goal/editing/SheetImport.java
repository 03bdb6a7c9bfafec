package dev.metaplan.dataworks.goal.editing;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.dictionary.Dictionary;
import dev.metaplan.dataworks.exchange.dictionary.ReturnedSheet;
import dev.metaplan.dataworks.exchange.dictionary.RowResult;
import dev.metaplan.dataworks.exchange.dictionary.RowResult.Status;
import dev.metaplan.dataworks.exchange.dictionary.ValueEdits;
import dev.metaplan.dataworks.exchange.importing.ImportMode;
import dev.metaplan.dataworks.exchange.report.ConsoleReport;
import dev.metaplan.dataworks.exchange.report.JsonReport;
import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** {@code import} from a steward's sheet. Without update it only says what it would do. */
public record SheetImport(Invocation invocation, ImportMode mode) {
    private static final String REPORT = "import.json";
    private static final int MOST_LINES = 100;

    public void run(String environmentName, Path file, SheetFormat format) {
        invocation.discard(REPORT);
        Project project = new Validation(invocation).readable();
        Environment environment = project.settings().targetOrCatalog(environmentName);
        List<RowResult> returned = read(file, format, project.estate(environment.name()));
        boolean writes = mode.updates() && !mode.checksOnly();
        ValueEdits edits = new ValueWriting(invocation, project, environment)
                .save(returned.stream().map(RowResult::edits).toList(), writes);
        List<RowResult> results = returned.stream()
                .map(row -> Optional.ofNullable(edits.refused().get(row.edits()))
                        .map(reason -> row.wrong(Rule.INVALID_COMBINATION, reason, ""))
                        .orElse(row))
                .toList();
        Function<Status, List<RowResult>> with =
                status -> results.stream().filter(row -> row.status() == status).toList();
        Mapping head = JsonReport.VERSIONED.with("written", Scalar.of(writes));
        Iterator<? extends Node> rows = results.stream().map(RowResult::json).iterator();
        invocation.writeReport(REPORT, report -> Json.pretty(report, head, "rows", rows));
        int applied = print(with.apply(Status.APPLIED), Severity.INFO);
        int conflicts = print(with.apply(Status.CONFLICT), Severity.ERROR);
        int wrong = print(with.apply(Status.WRONG), Severity.ERROR);
        String counts = "%s applied, %s unchanged, %s in conflict, %s wrong. See %s."
                .formatted(applied, with.apply(Status.UNCHANGED).size(), conflicts, wrong, invocation.shown(REPORT));
        invocation.info((writes ? "Rows: " : "With -Ddataworks.update, the rows would be: ") + counts);
        if (conflicts + wrong > 0) {
            throw new Failure(count(conflicts + wrong, "row") + " cannot be applied, as shown above."
                    + (writes ? " The others are written." : ""));
        } else if (mode.checksOnly() && applied > 0) {
            throw new Failure("The sheet has edits that the files lack. Import it with -Ddataworks.update.");
        }
    }

    private List<RowResult> read(Path file, SheetFormat format, Estate estate) {
        ReturnedSheet sheet = ReturnedSheet.read(file, format, new Dictionary(estate), mode.replacesComments());
        if (!sheet.ignored().isEmpty()) {
            invocation.warn("Not imported: " + Wording.some(sheet.ignored(), 20) + ".");
        }
        return sheet.rows();
    }

    /** Returns how many rows there are. */
    private int print(List<RowResult> rows, Severity severity) {
        ConsoleReport.limited(rows, MOST_LINES, RowResult::toString)
                .forEach(line -> invocation.log().write(severity, line));
        return rows.size();
    }
}
