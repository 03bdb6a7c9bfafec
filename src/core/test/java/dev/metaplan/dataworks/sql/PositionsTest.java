package dev.metaplan.dataworks.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where tokens and problems start and end. */
class PositionsTest {
    @TempDir
    private Path folder;

    @Test
    void aTokenEndsAfterItsLastCharacter() {
        assertThat(Tokens.of("\uFEFFab\t'\uD83D\uDE00\r\nx' /* c */ `d`", Grammar.of(Dialect.MYSQL))
                        .rest())
                .map(Token::at)
                .containsExactly(
                        new Position("", 1, 1, 1, 3), new Position("", 1, 4, 2, 3), new Position("", 2, 12, 2, 15));
    }

    @Test
    void aProblemCoversItsStatement() {
        String script = """
                CREATE TABLE t (a int);  CREATE TABLE t (
                  b int);
                ALTER TABLE t FLY away;
                SELECT 'open
                """;
        assertThat(new Scripts(folder).read(Dialect.MYSQL, script).problems())
                .extracting(Finding::rule, Finding::at)
                .containsExactly(
                        tuple(Rule.DUPLICATE_ADDRESS, new Position("V1.sql", 1, 26, 2, 9)),
                        tuple(Rule.SYNTAX, new Position("V1.sql", 3, 1, 3, 23)),
                        tuple(Rule.SYNTAX, new Position("V1.sql", 4, 8, 5, 1)));
    }
}
