package dev.metaplan.dataworks.exchange.dictionary;

import dev.metaplan.dataworks.analysis.home.Slot;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.Map;
import java.util.Optional;

/**
 * What becomes of one row of a sheet.
 *
 * @param at the whole row
 * @param problem why it is wrong or in conflict
 * @param summary what it does, if it is applied
 * @param edits the new text of each slot; empty unless the row is applied
 */
public record RowResult(
        Position at,
        HeaderRow header,
        String address,
        Status status,
        Optional<Finding> problem,
        String summary,
        Map<Slot, String> edits) {
    public enum Status {
        APPLIED,
        UNCHANGED,
        CONFLICT,
        WRONG
    }

    static RowResult unchanged(SheetRow row) {
        int number = row.line().number();
        var at = new Position(row.line().sheet(), number, 1, number + 1, 1);
        return new RowResult(at, row.header(), row.address(), Status.UNCHANGED, Optional.empty(), "", Map.of());
    }

    RowResult applied(String what, Map<Slot, String> texts) {
        return new RowResult(at, header, address, Status.APPLIED, Optional.empty(), what, texts);
    }

    RowResult refused(Status other, Finding why) {
        return new RowResult(at, header, address, other, Optional.of(why), "", Map.of());
    }

    /** For a mistake that is in none of its cells. */
    public RowResult wrong(Rule rule, String message, String hint) {
        return refused(Status.WRONG, Finding.of(rule, at, message, hint).withSeverity(Severity.ERROR));
    }

    /** The label of the column that its problem is in, if any. */
    private String column() {
        return problem.map(Finding::at)
                .filter(cell -> !cell.equals(at))
                .map(cell -> header.label(cell.column() - 1))
                .orElse("");
    }

    private String message() {
        return problem.map(found -> (found.message() + ". " + found.hint()).stripTrailing())
                .orElse(summary);
    }

    public Mapping json() {
        return Mapping.empty()
                .with("sheet", SecretText.masked(at.file()))
                .with("row", Scalar.of(at.line()))
                .with("address", SecretText.masked(address))
                .with("status", Wording.word(status))
                .with("column", SecretText.masked(column()))
                .with("message", SecretText.masked(message()))
                .withoutEmpty();
    }

    @Override
    public String toString() {
        return Wording.oneLine(at.file() + ", row " + at.line() + (column().isEmpty() ? "" : ", column " + column())
                + ": " + message());
    }
}
