package dev.metaplan.dataworks.analysis.check;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** A SQL condition: whether it parses, and the columns that it names. */
record Condition(boolean parses, List<String> columns) {
    private static final Pattern SCHEDULER_VARIABLE = Pattern.compile("\\$\\{[^}]*}|\\$\\[[^]]*]|(?<!\\w)\\$\\w+");
    private static final Pattern KEYWORD = Pattern.compile(
            "(?i)true|false|sysdate|systimestamp|rownum|rowid|ora_rowscn|(current|utc)_\\w+|localtime(stamp)?"
                    + "|year|quarter|month|week|day|hour|minute|second|d|dd|m|mm|yy|yyyy|wk|hh|mi|ss"
                    + "|date|datetime|time|char|signed|unsigned|decimal");
    private static final String PART_OF_NAME = "_variable_";
    private static final int TIMEOUT_MILLIS = 2000;
    private static final Condition UNCHECKED = new Condition(true, List.of());
    private static final Condition INVALID = new Condition(false, List.of());

    /** The source's dialect is not known, so a condition parses if it does as standard SQL or as MySQL. */
    static Condition parse(String text) {
        String sql =
                SCHEDULER_VARIABLE.matcher(text).replaceAll(PART_OF_NAME).replaceAll("\\b" + PART_OF_NAME + "\\b", "0");
        Condition standard = parseStandard(sql);
        return standard.parses()
                ? standard
                : parseStandard(sql.replaceAll("\\\\.", "_")
                        .replace("||", " OR ")
                        .replaceAll("(?i)\\smod\\s", " % ")
                        .replaceAll("(?i)\\bbinary\\s", ""));
    }

    private static Condition parseStandard(String condition) {
        try {
            // In parentheses, anything that follows the condition is a mistake.
            Statement statement = CCJSqlParserUtil.parse(
                    "SELECT 1 FROM t WHERE (" + condition + "\n)", parser -> parser.withTimeOut(TIMEOUT_MILLIS));
            if (!(statement instanceof PlainSelect select) || select.getWhere() == null) {
                return INVALID;
            }
            var names = new ColumnNames();
            select.getWhere().accept(names, null);
            return new Condition(true, List.copyOf(names.found));
        } catch (JSQLParserException e) {
            return e.getCause() instanceof TimeoutException ? UNCHECKED : INVALID;
        } catch (RuntimeException | StackOverflowError e) {
            // JSqlParser's visitor trips over some of what its parser accepts, such as TRIM(LEADING FROM x).
            return UNCHECKED;
        }
    }

    private static final class ColumnNames extends ExpressionVisitorAdapter<Void> {
        private final Set<String> found = new LinkedHashSet<>();

        /** Double quotes make a string in MySQL, so what they enclose is passed over. */
        @Override
        public <S> @Nullable Void visit(Column column, S context) {
            String name = column.getColumnName();
            if (!name.startsWith("\"")
                    && !name.contains(PART_OF_NAME)
                    && !KEYWORD.matcher(name).matches()) {
                found.add(name.replace("`", ""));
            }
            return null;
        }

        /** A subquery's columns belong to another table. */
        @Override
        public <S> @Nullable Void visit(Select subquery, S context) {
            return null;
        }
    }
}
