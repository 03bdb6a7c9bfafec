package dev.metaplan.dataworks.dictionary;

import dev.metaplan.dataworks.document.Hidden;
import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.secret.SecretText;
import java.util.Map;

/**
 * What becomes of one row of a sheet.
 *
 * @param column the one that the message is about, if any
 * @param edits the new text of each slot; empty unless the row is applied
 */
public record RowResult(
        String sheet, int row, String address, Status status, String column, String message, Map<Slot, String> edits) {
    public enum Status {
        APPLIED,
        UNCHANGED,
        CONFLICT,
        WRONG
    }

    RowResult refused(Status other, String place, String why) {
        return new RowResult(sheet, row, address, other, place, SecretText.masked(why), Map.of());
    }

    public Mapping json() {
        return Hidden.secretsIn(
                        "",
                        Mapping.empty()
                                .with("sheet", sheet)
                                .with("row", Scalar.of(row))
                                .with("address", address)
                                .with("status", Wording.word(status))
                                .with("column", column)
                                .with("message", message)
                                .withoutEmpty())
                .asMapping();
    }

    @Override
    public String toString() {
        return Wording.oneLine(
                sheet + ", row " + row + (column.isEmpty() ? "" : ", column " + column) + ": " + message);
    }
}
