package dev.metaplan.dataworks.sql;

import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What may follow WHERE: whether it parses, and the columns that it names. */
public record Condition(boolean parses, List<String> columns) {
    private static final Pattern SCHEDULER_VARIABLE = Pattern.compile("\\$\\{[^}]*}|\\$\\[[^]]*]|(?<!\\w)\\$\\w+");
    private static final String PART_OF_NAME = "_variable_";
    /** Between them, these have every way to quote and to comment. */
    private static final List<Dialect> DIALECTS =
            List.of(Dialect.POSTGRESQL, Dialect.SQLSERVER, Dialect.MYSQL, Dialect.ORACLE);

    /** The source's dialect is not known, so a condition parses if it does in any. */
    public static Condition parse(String text) {
        String sql =
                SCHEDULER_VARIABLE.matcher(text).replaceAll(PART_OF_NAME).replaceAll("\\b" + PART_OF_NAME + "\\b", "0");
        return DIALECTS.stream()
                .flatMap(dialect -> read(sql, dialect).stream())
                .findFirst()
                .orElse(new Condition(false, List.of()));
    }

    private static Optional<Condition> read(String sql, Dialect dialect) {
        try {
            var in = new Cursor(Tokens.of(sql, Grammar.of(dialect)));
            Map<Position, Token> written = in.tokens.rest().stream().collect(toMap(Token::at, token -> token));
            List<Expr> read = in.list(in.expressions::read);
            in.tokens.expectEnd();
            // Double quotes make a string in MySQL, so what they enclose is passed over.
            List<String> columns = read.stream()
                    .flatMap(Expr::names)
                    .filter(name -> !name.optional())
                    .flatMap(name -> Stream.ofNullable(
                            written.get(Word.last(name.parts()).at())))
                    .filter(name ->
                            !name.source().startsWith("\"") && !name.text().contains(PART_OF_NAME))
                    .map(Token::text)
                    .distinct()
                    .toList();
            return Optional.of(new Condition(true, columns));
        } catch (Unreadable.PastLimit e) {
            return Optional.of(new Condition(true, List.of()));
        } catch (Unreadable e) {
            return Optional.empty();
        }
    }
}
