package dev.metaplan.dataworks.sql.script;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.QueryReader;
import dev.metaplan.dataworks.sql.syntax.Source;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Statements;
import dev.metaplan.dataworks.sql.token.Statements.Form;
import dev.metaplan.dataworks.sql.token.Statements.Statement;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.finding.Position;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Reads the statements that one client runs. One that is not understood costs a finding, and the rest are still read. Not thread-safe. */
public final class Script {
    public static final String HINT =
            "It is not checked, and its columns are not followed. Mend it, or waive this finding if the engine takes it.";
    /** These move no data from one table to another. */
    private static final Phrases HARMLESS = new Phrases("""
        abort, add, admin, analyse, analyze, begin, cancel, check, checkpoint, clear, cluster, comment, commit, compute, cost, count, create, declare, desc,
        describe, discard, exit, explain, flush, grant, invalidate, kill, list, load, lock, msck, optimize, purge, quit, read, recover,
        refresh, reindex, release, reload, remove, repair, reset, revoke, rollback, savepoint, set, setproject, show, start, sync, truncate, tunnel upload,
        uncache, unlock, unset, use, vacuum, whoami, delete jar, delete file, close, deallocate, notify, function,
            import foreign schema, call set_table_property""");

    /** The steps of the task's effort that a statement takes, and each of its tokens. */
    private static final int STEPS_OF_A_STATEMENT = 200;

    private static final int STEPS_OF_A_TOKEN = 20;
    private static final Phrases DEFINING = new Phrases("create, alter, drop, clone, rename");
    private static final Phrases CHANGES = new Phrases("insert, update, delete, merge");

    private static final Phrases MAY_HOLD_A_QUERY = new Phrases("explain, cost, grant, revoke, desc, describe, show");
    private static final Phrases DATA_WORDS = new Phrases("select, insert, update, merge, execute");
    /** The parts of MaxCompute's blocks, which need no semicolon. */
    private static final Phrases BLOCK_WORDS = new Phrases("begin, end loop, end if, end, else, loop, then, do");

    private static final Phrases TRANSACTION =
            new Phrases("begin work, begin transaction, begin isolation, begin read, end transaction, end work");

    private final ClientSession connection;
    private final Journal journal;
    private final Parameters parameters;

    public Script(ClientSession connection, Map<String, String> parameters) {
        this.connection = connection;
        this.journal = connection.journal;
        this.parameters = new Parameters(parameters, connection.grammar, journal);
    }

    /** The function gives the place in the file of a place in the text. False past a limit. */
    public boolean run(String text, Position start, UnaryOperator<Position> inFile) {
        var statements =
                new Statements(new StringReader(text), connection.grammar, start, comment -> false).keepingData();
        try {
            for (Optional<Statement> next = statements.next(false); next.isPresent(); next = statements.next(false)) {
                if (!run(next.get(), inFile)) {
                    return false;
                }
            }
        } catch (Unreadable e) {
            Position at = inFile.apply(statements.at().start());
            journal.unread(at, "The rest of this is not read: " + e.getMessage(), "Close it.", text, false);
        }
        return true;
    }

    /** False past a limit, after which more reading would only take long. */
    private boolean run(Statement statement, UnaryOperator<Position> inFile) {
        if (statement.form() == Form.COMMENT || statement.form() == Form.BREAK || statement.form() == Form.SETTING) {
            return true;
        }
        Position at = inFile.apply(statement.tokens().get(0).at());
        List<Token> tokens = statement.tokens();
        try {
            if (statement.form() == Form.TOO_LONG) {
                throw Unreadable.PastLimit.ofTokens();
            }
            journal.spend(STEPS_OF_A_STATEMENT + (long) STEPS_OF_A_TOKEN * tokens.size());
            tokens = parameters.fill(tokens.stream()
                    .map(token -> token.placed(inFile.apply(token.at())))
                    .toList());
            journal.digest(tokens);
            if (statement.form() == Form.COMMAND) {
                command(tokens);
            } else if (statement.form() == Form.ROUTINE) {
                routine(tokens);
            } else if (journal.mentions().isOn()) {
                Mending.run(tokens, connection.grammar, journal.mentions(), in -> journal.attempt(() -> run(in)));
            } else {
                var in = new Cursor(new Tokens(tokens, connection.grammar));
                journal.attempt(() -> run(in));
            }
        } catch (Unreadable.PastLimit e) {
            journal.pastLimit(at, e);
            return false;
        } catch (Unreadable e) {
            journal.unread(e.atOr(at), "This statement is not read: " + e.getMessage(), tokens, hidesTables(tokens));
        }
        return true;
    }

    /** Whether it runs code from elsewhere, or a parameter stands where a statement or a table may. */
    private static boolean hidesTables(List<Token> tokens) {
        return tokens.get(0).keyword().matches("call|execute")
                || IntStream.range(0, tokens.size())
                        .anyMatch(i -> tokens.get(i).sort() == Sort.WORD
                                && Variables.areIn(tokens.get(i).text())
                                && (i == 0 || tokens.get(i - 1).keyword().matches("from|join|[.]")));
    }

    /** A line for the client. The COPY of psql is written like the server's. */
    private void command(List<Token> line) {
        Token rest = line.get(1);
        if (rest.text().matches("(?is)copy\\s.*")) {
            var copy = new Cursor(Tokens.of(rest.text(), connection.grammar, rest.at()));
            journal.attempt(() -> run(copy));
        } else if (rest.text().matches("(?is)(gexec|.*\\b(hive|beeline|select|insert))\\b.*")) {
            throw new Unreadable("the client runs it, and not the server");
        }
    }

    private static void routine(List<Token> tokens) {
        if (tokens.stream()
                .anyMatch(token -> token.is("from")
                        || token.is("insert")
                        || (token.sort() == Sort.STRING
                                && token.text().matches("(?is).*\\b(from|insert|update|execute)\\s.*")))) {
            throw new Unreadable("it defines a routine that uses tables");
        }
    }

    private void run(Cursor in) {
        Tokens tokens = in.tokens;
        while (!tokens.sees(TRANSACTION) && (tokens.accept(BLOCK_WORDS) || acceptCondition(in))) {}
        // These run the statement that follows them.
        if (tokens.sees("submit", "task")) {
            tokens.seek("as");
        } else if (in.grammar.has(Trait.POSTGRES_KEYS)) {
            tokens.accept("explain", "analyze");
            tokens.accept("verbose");
        }
        if (tokens.atEnd() || tokens.sees(TRANSACTION) || connection.moves(tokens)) {
            return;
        }
        if (tokens.sees(DEFINING)) {
            requireNoInsert(tokens.rest());
        }
        var definitions = new Definitions(in, connection);
        Tokens whole = tokens.copy();
        switch (tokens.sees("replace", "table") ? "create" : tokens.peek().keyword()) {
            case "create", "cache" -> {
                if (!definitions.create()) {
                    passOver(whole);
                }
            }
            case "alter" -> definitions.alter();
            case "drop" -> definitions.drop();
            case "clone" -> definitions.cloneTable();
            case "rename" -> definitions.renameAll();
            default -> {
                if (tokens.peek().keyword().startsWith("@")
                        || (tokens.sees("set") && tokens.peek(1).keyword().matches("@\\w+"))) {
                    assign(in);
                } else if (tokens.sees(HARMLESS)) {
                    passOver(whole);
                } else {
                    Token first = tokens.peek();
                    QueryReader.Definitions with = in.queries.definitions(
                            earlier -> tokens.sees(CHANGES) ? change(in, earlier, first) : in.queries.read());
                    change(in, with, first);
                    tokens.expectEnd();
                }
            }
        }
    }

    private boolean acceptCondition(Cursor in) {
        Token first = in.tokens.peek();
        if (!in.tokens.accept("if") && !in.tokens.accept("elseif") && !in.tokens.accept("while")) {
            return false;
        }
        var write = new Write(connection);
        Expr condition =
                in.tokens.sees("(") && !in.seesQuery(0) ? in.enclosed(in.expressions::read) : in.expressions.read();
        write.read(SqlQuery.of(List.of(new SqlQuery.Item(condition, first.at())), List.of()));
        write.end(first.at());
        return true;
    }

    /** The options of a definition are passed over, and an INSERT after a forgotten semicolon must not go with them. */
    private static void requireNoInsert(List<Token> statement) {
        for (int i = 1; i < statement.size(); i++) {
            if (statement.get(i - 1).is("insert")
                    && (statement.get(i).is("into") || statement.get(i).is("overwrite"))) {
                throw withoutSemicolon(statement.get(i - 1));
            }
        }
    }

    private static Unreadable withoutSemicolon(Token next) {
        return new Unreadable(
                "line " + next.at().line() + " has " + quote(next.text()) + " where a semicolon belongs", next.at());
    }

    /** A forgotten semicolon must not hide the next statement. */
    private void passOver(Tokens statement) {
        Token first = statement.peek();
        List<Token> rest = statement.rest().subList(1, statement.rest().size());
        Optional<Token> hidden = rest.stream()
                .filter(token -> DATA_WORDS.has(token)
                        && (token.startsLine() || token.is("select"))
                        && !MAY_HOLD_A_QUERY.has(first))
                .findFirst();
        if (hidden.isPresent() && (hidden.get().startsLine() || !first.is("set"))) {
            throw withoutSemicolon(hidden.get());
        } else if (first.is("set")) {
            parameters.set(rest);
        }
    }

    /** A variable of MaxCompute or MySQL, which may hold a table. */
    private void assign(Cursor in) {
        Tokens tokens = in.tokens;
        tokens.accept("set");
        do {
            Word name = in.word();
            var made = new Definitions.Made(connection, List.of(name), true, true, false);
            var write = new Write(connection);
            if (tokens.accept("table")) {
                made.with(Stored.Layout.named(
                        in.columns().stream().map(Word::text).toList()));
            } else if (!tokens.sees(":") && !tokens.sees("=")) {
                Expressions.type(tokens);
            }
            tokens.accept(":");
            if (tokens.accept("=")) {
                tokens.accept("cache", "on");
                boolean copies = tokens.rest().size() == 1
                        && tokens.peek().text().startsWith("@")
                        && connection
                                .tableVariable(new Cursor(tokens.copy()).word())
                                .isPresent();
                boolean isQuery = copies || (in.seesQuery(0) && !connection.grammar.has(Trait.VERSIONED_COMMENTS));
                Relation value = write.resolve(
                        copies
                                ? SqlQuery.allOf(in.table())
                                : isQuery ? in.queries.read() : SqlQuery.of(List.of(in.queries.item()), List.of()));
                connection.set(name, value.origins());
                // The branches of an IF may each set it.
                Optional<Stored> known = connection.tableVariable(name);
                if (known.isPresent()) {
                    write.byPosition(known.get(), known.get().layout().names(), value, name.at());
                } else if (isQuery) {
                    made.from(value, List.of(), write);
                }
            }
            write.end(name.at());
        } while (tokens.accept(","));
        tokens.expectEnd();
    }

    /** Gives what it returns, as PostgreSQL lets a WITH query change a table. */
    private SqlQuery change(Cursor in, QueryReader.Definitions with, Token first) {
        Tokens tokens = in.tokens;
        var inserts = new Inserts(in, connection, with);
        var assignments = new Assignments(in, connection, with, new Write(connection));
        switch (tokens.peek().keyword()) {
            case "insert", "replace", "upsert" -> {
                return inserts.insert(List.of());
            }
            case "update" -> {
                return assignments.update();
            }
            case "delete" -> {
                return assignments.delete();
            }
            case "merge" -> {
                return assignments.merge();
            }
            case "copy", "unload", "export" -> inserts.export();
            case "from" -> {
                tokens.take();
                List<Source> from = in.sources.list();
                if (!tokens.sees("insert")) {
                    select(in, in.queries.within(with, in.queries.combined(from)), first);
                }
                while (tokens.sees("insert")) {
                    inserts.insert(from);
                }
            }
            default -> {
                if (!in.seesQuery(0)) {
                    throw tokens.unexpected("a statement");
                }
                select(in, in.queries.within(with, in.queries.read()), first);
            }
        }
        return SqlQuery.NOTHING;
    }

    private void select(Cursor in, SqlQuery query, Token first) {
        // The client of MySQL prints the result in another form.
        in.tokens.accept("\\", "g");
        in.tokens.expectEnd();
        var write = new Write(connection);
        QueryReader.Into into = in.queries.into().orElse(null);
        if (into == null) {
            write.print(query);
        } else if (into.file().isPresent()) {
            write.toFile(into.file().get().text(), write.resolve(query));
        } else if (into.table().get(0).text().startsWith("@")) {
            List<Output> values = write.resolve(query).spreadOver(into.table().size());
            for (int i = 0; i < values.size(); i++) {
                connection.set(into.table().get(i), values.get(i).origins());
            }
        } else {
            new Definitions.Made(connection, into.table(), into.temporary(), false, false)
                    .from(write.resolve(query), List.of(), write);
        }
        write.end(first.at());
    }
}
