package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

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
            // Double quotes make a string in MySQL, so what they enclose is passed over.
            List<String> names = ColumnUses.in(Tokens.of(sql, Grammar.of(dialect))).stream()
                    .filter(name ->
                            !name.source().startsWith("\"") && !name.text().contains(PART_OF_NAME))
                    .map(Token::text)
                    .distinct()
                    .toList();
            return Optional.of(new Condition(true, names));
        } catch (Unreadable e) {
            return Optional.empty();
        }
    }
}
