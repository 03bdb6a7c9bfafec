package dev.metaplan.dataworks.exchange.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A problem in a sheet has a rule, and the position of its cell or row. */
class SheetFindingsTest extends SheetStory {
    @Test
    void eachProblemPointsAtItsCellOrAtItsWholeRow() throws IOException {
        Path file = Files.writeString(folder.resolve("d.csv"), """
                address,comment,pii
                column/lake/main/shop/users/fone,Mobile,
                column/lake/main/shop/users/id,,Secret
                column/lake/main/shop/users/phone,One,
                column/lake/main/shop/users/phone,Other,
                """);
        var dictionary = new Dictionary(project.validate().estate("local"));
        ReturnedSheet sheet =
                ReturnedSheet.read(file, SheetFormat.of(file, UTF_8).orElseThrow(), dictionary, false);

        assertThat(sheet.rows().stream().flatMap(row -> row.problem().stream()))
                .extracting(Finding::rule, Finding::at)
                .containsExactly(
                        tuple(Rule.UNKNOWN_REFERENCE, new Position("d.csv", 2, 1, 2, 2)),
                        tuple(Rule.INVALID_ATTRIBUTE_VALUE, new Position("d.csv", 3, 3, 3, 4)),
                        tuple(Rule.DUPLICATE_ITEM, new Position("d.csv", 4, 1, 5, 1)),
                        tuple(Rule.DUPLICATE_ITEM, new Position("d.csv", 5, 1, 6, 1)));
    }
}
