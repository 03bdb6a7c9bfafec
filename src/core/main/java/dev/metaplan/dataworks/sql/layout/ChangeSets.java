package dev.metaplan.dataworks.sql.layout;

import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Says as an SQL condition whether Liquibase runs a change set. Its attributes mean the same in every format. */
record ChangeSets(Dialect dialect) {

    /** The contexts of a run are given on its command line, so they are not known. */
    String condition(UnaryOperator<String> attributes) {
        String contexts = attributes.apply("context") + attributes.apply("contextFilter");
        String runs = attributes.apply("ignore").equalsIgnoreCase("true") ? "0" : product(attributes.apply("dbms"));
        return both(runs, contexts.isBlank() ? "1" : Migration.UNDECIDED);
    }

    static String both(String one, String other) {
        return "(" + one + ") and (" + other + ")";
    }

    private String product(String list) {
        List<String> names = List.of(list.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*"));
        String own = switch (dialect) {
            case MYSQL, MARIADB, POSTGRESQL, ORACLE -> Wording.word(dialect);
            case HOLOGRES -> "postgresql";
            case SQLSERVER -> "mssql";
            default -> "";
        };
        if (list.isBlank() || names.contains("all")) {
            return "1";
        } else if (names.contains("none")) {
            return "0";
        } else if (own.isEmpty() || list.contains("${")) {
            return Migration.UNDECIDED;
        }
        return !names.contains("!" + own)
                        && (names.contains(own) || names.stream().allMatch(name -> name.startsWith("!")))
                ? "1"
                : "0";
    }

    /** Any other answer to a failed precondition runs the change set anyway, or stops the whole update. */
    static boolean skipsOn(String onFail) {
        return onFail.equalsIgnoreCase("MARK_RAN") || onFail.equalsIgnoreCase("CONTINUE");
    }

    String precondition(String name, UnaryOperator<String> attributes, String query) {
        Grammar grammar = Grammar.of(dialect);
        UnaryOperator<String> text =
                key -> "'" + grammar.folded(attributes.apply(key)).replace("'", "''") + "'";
        String table = " where table_name = " + text.apply("tableName")
                + (attributes.apply("schemaName").isEmpty() ? "" : " and table_schema = " + text.apply("schemaName"));
        return switch (name) {
            case "dbms" -> product(attributes.apply("type"));
            case "tableExists" -> "exists (select 1 from information_schema.tables" + table + ")";
            case "columnExists" ->
                "exists (select 1 from information_schema.columns" + table + " and column_name = "
                        + text.apply("columnName") + ")";
            case "foreignKeyConstraintExists" ->
                "exists (select 1 from information_schema.table_constraints where constraint_name = "
                        + text.apply("foreignKeyName") + ")";
            case "sqlCheck" ->
                attributes.apply("expectedResult").matches("\\d+")
                        ? "(" + query.strip().replaceFirst(";$", "") + "\n) = " + attributes.apply("expectedResult")
                        : Migration.UNDECIDED;
            default -> Migration.UNDECIDED;
        };
    }

    /** It is written as a regular expression. The reader knows the semicolon and GO by itself. */
    static String delimiter(String written) {
        String plain = written.replaceAll("\\\\[nrs][*+?]?|[\\s\"\\\\]", "");
        return plain.matches(";?|\\w+") ? "" : plain;
    }
}
