package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The tables that a script creates.
 *
 * @param skipped what says something about the schema and is not imported, each starting with its line
 * @param unread those that could not be understood, likewise
 */
record SqlScript(List<Table> tables, List<String> skipped, List<String> unread) {
    // What dumps are full of, and says nothing about a table's definition.
    private static final List<String> ROUTINE =
            List.of("set", "drop", "lock", "unlock", "insert", "replace", "start", "begin", "commit", "flush");
    private static final List<String> OTHER = List.of(
            "create",
            "alter",
            "rename",
            "grant",
            "select",
            "show",
            "update",
            "delete",
            "truncate",
            "msck",
            "analyze",
            "add",
            "load");
    private static final List<String> TABLE_MODIFIERS =
            List.of("or", "replace", "external", "temporary", "transactional", "managed");

    /** The database is empty unless the name is qualified or follows a USE. */
    record Table(String database, String name, TableDefinition definition, int line) {
        Mapping spec() {
            return definition.spec();
        }
    }

    static SqlScript read(String text) {
        var script = new SqlScript(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        var lexer = new SqlLexer(text);
        String database = "";
        while (!lexer.atEnd()) {
            try {
                SqlTokens statement = lexer.statement();
                database = statement.atEnd() ? database : script.read(statement, database);
            } catch (SqlTokens.Unreadable e) {
                script.unread.add(lexer.line() + " Cannot read on from here: " + e.getMessage() + ".");
            }
        }
        return script;
    }

    /** Gives the database that is in use afterwards. */
    private String read(SqlTokens statement, String database) {
        SqlTokens.Token first = statement.peek();
        String what = "this statement";
        try {
            if (statement.accept("use")) {
                return statement.name();
            } else if (statement.seesAny(ROUTINE)
                    || statement.sees("create", "database")
                    || statement.sees("create", "schema")) {
                requireNoTableIn(statement);
                return database;
            } else if (statement.accept("alter", "table")) {
                what = "ALTER TABLE";
                alter(statement, database, first.line());
                return database;
            } else if (statement.seesAny(List.of("+", "|", "*"))) {
                throw new SqlTokens.Unreadable(
                        "it is framed as a client shows it. Save it with beeline --outputformat=tsv2 --showHeader=false, or with mysqldump --no-data");
            } else if (!statement.seesAny(OTHER)) {
                throw statement.unexpected("a statement");
            }
            statement.take();
            boolean external = false;
            while (statement.seesAny(TABLE_MODIFIERS)) {
                external |= statement.take().is("external");
            }
            if (!first.is("create") || !statement.accept("table")) {
                String second = !statement.atEnd() && statement.peek().sort() == SqlTokens.Sort.WORD
                        ? " " + statement.peek().text()
                        : "";
                skipped.add(first.line() + " Skipped " + quote(first.text() + second) + ": only CREATE TABLE is read.");
                return database;
            }
            statement.accept("if", "not", "exists");
            List<String> parts = qualifiedName(statement);
            String name = parts.get(parts.size() - 1);
            what = "CREATE TABLE " + quote(name);
            if (parts.stream().anyMatch(part -> part.isEmpty() || part.contains("/"))) {
                throw new SqlTokens.Unreadable("its name cannot be part of an address");
            }
            tables.add(new Table(
                    databaseOf(parts, database), name, TableDefinition.read(statement, external), first.line()));
            if (parts.size() > 2 && !parts.get(1).equalsIgnoreCase("default")) {
                skipped.add(first.line() + " Left out the schema " + quote(parts.get(1)) + " of " + quote(name)
                        + ": declared databases have none.");
            }
        } catch (SqlTokens.Unreadable e) {
            unread.add(first.line() + " Cannot read " + what + ": " + e.getMessage() + ".");
        }
        return database;
    }

    private static void requireNoTableIn(SqlTokens statement) {
        for (statement.take(); !statement.atEnd(); statement.take()) {
            if (statement.sees("create", "table") || statement.sees("create", "external")) {
                throw statement.unexpected("a semicolon");
            }
        }
    }

    private void alter(SqlTokens statement, String database, int line) {
        List<String> parts = qualifiedName(statement);
        String name = parts.get(parts.size() - 1);
        Optional<Table> table = IntStream.iterate(tables.size() - 1, i -> i >= 0, i -> i - 1)
                .mapToObj(tables::get)
                .filter(created ->
                        created.name().equals(name) && created.database().equals(databaseOf(parts, database)))
                .findFirst();
        while (!statement.atEnd()) {
            SqlTokens action = statement.item();
            String verb = action.peek().text();
            if (table.isEmpty() || !table.get().definition().alter(action)) {
                skipped.add(line + " Skipped " + quote("ALTER TABLE " + name + " " + verb)
                        + ": only keys that are added to a table of this script are read.");
            }
        }
    }

    private static String databaseOf(List<String> parts, String inUse) {
        return parts.size() > 1 ? parts.get(0) : inUse;
    }

    /** Hive 2 puts one pair of backticks around the database and the table. */
    private static List<String> qualifiedName(SqlTokens statement) {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(statement.name());
        } while (statement.accept("."));
        return parts.size() == 1 ? List.of(parts.get(0).split("\\.", 2)) : parts;
    }
}
