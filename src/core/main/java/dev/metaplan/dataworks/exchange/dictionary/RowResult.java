package dev.metaplan.dataworks.exchange.dictionary;

import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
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
