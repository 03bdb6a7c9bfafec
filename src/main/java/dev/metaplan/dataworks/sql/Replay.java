package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.sql.Statements.Form;
import dev.metaplan.dataworks.sql.Statements.Statement;
import dev.metaplan.dataworks.sql.Table.State;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Runs scripts one statement at a time. A statement that fails is reported, puts its table in doubt, and stops nothing. */
final class Replay {
    private static final int DEEPEST_CALL = 8;
    private static final int MOST_CALLS = 10_000;
    private static final Phrases BEFORE_A_NAME = new Phrases("if not exists, if exists, only");
    private static final Phrases ABOUT_TABLES = new Phrases("create, alter, drop, rename, comment");

    private final Session session;
    private final Charset charset;
    private final Evaluator evaluator;
    private final Programs programs;
    private final Interpreter interpreter;
    private boolean wrongEncoding;
    /** That of the script's own statement, which also stands for what it calls. */
    private int line;

    private int depth;
    private int calls;

    Replay(Grammar grammar, Charset charset, DatabaseName defaults) {
        this.session = new Session(grammar, defaults);
        this.charset = charset;
        this.evaluator = new Evaluator(session);
        this.programs = new Programs(session, evaluator, this::call);
        this.interpreter = new Interpreter(session, programs);
    }

    SqlSchema schema() {
        return session.outcome.schema();
    }

    void run(Path script) {
        session.open(script);
        evaluator.forget();
        wrongEncoding = false;
        // A dump holds binary data in its strings, so such bytes are a mistake only where they are read.
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(Token.UNDECODED));
        try (Reader reader = new InputStreamReader(Files.newInputStream(script), decoder)) {
            run(reader, new Flow(evaluator, session.grammar, Truth.YES, false));
        } catch (IOException | UncheckedIOException e) {
            session.at(1, Truth.YES, false);
            session.problem("Cannot read the script: " + e);
            session.tables.doubtAll();
        }
    }

    private void call(String text, Truth runs, boolean body) {
        if (depth == DEEPEST_CALL || ++calls > MOST_CALLS) {
            session.tables.doubtAll();
            throw new Unreadable("it makes too many calls inside calls");
        }
        depth++;
        run(new StringReader(text), new Flow(evaluator, session.grammar, runs, body));
        depth--;
    }

    private void run(Reader reader, Flow flow) {
        var statements = new Statements(reader, session.grammar, depth == 0 ? 1 : line);
        try {
            for (Optional<Statement> next = statements.next(flow.inBlock());
                    next.isPresent();
                    next = statements.next(flow.inBlock())) {
                if (depth == 0) {
                    line = next.get().line();
                    calls = 0;
                }
                run(next.get(), flow);
            }
        } catch (Unreadable e) {
            session.at(depth == 0 ? statements.line() : line, Truth.YES, false);
            session.tables.doubtAll();
            if (statements.endedUndecoded()) {
                reportEncoding();
            } else {
                session.problem("Cannot read on from here: " + e.getMessage() + ".");
            }
        }
    }

    private void run(Statement statement, Flow flow) {
        var tokens = new Tokens(statement.tokens(), session.grammar);
        try {
            session.at(line, flow.runs(), depth > 0 || flow.inBlock());
            if (statement.form() == Form.BREAK) {
                flow.endBatch();
            } else if (statement.form() == Form.COMMAND) {
                command(tokens.peek(), tokens.peek(1).text());
            } else if (!flow.steer(tokens.copy()) && flow.runs() != Truth.NO) {
                session.at(line, flow.runs(), depth > 0 || flow.inBlock());
                if (statement.form() == Form.ROUTINE) {
                    programs.define(tokens.copy());
                } else if (statement.form() == Form.SQL) {
                    interpreter.run(tokens.copy(), flow.runs(), flow.inBlock());
                } else if (tokens.sees(ABOUT_TABLES) || tokens.sees("do")) {
                    throw new Unreadable("it is too long to be a definition");
                }
            }
        } catch (Unreadable e) {
            fail(tokens, String.valueOf(e.getMessage()));
        }
    }

    /** In SQL*Plus, EXEC makes a block of its line. */
    private void command(Token command, String rest) {
        if (command.is("exec") || command.is("execute")) {
            call(rest, Truth.YES, true);
        } else {
            interpreter.command(command, rest);
        }
    }

    private void fail(Tokens statement, String cause) {
        Optional<String> table = doubtNamedTables(statement.copy());
        if (statement.isDecoded()) {
            String verb =
                    statement.peek().text().toUpperCase(Locale.ROOT) + (statement.sees("comment") ? " ON" : " TABLE");
            String what = table.filter(name -> statement.sees(ABOUT_TABLES))
                    .map(name -> verb + " " + quote(name))
                    .orElse("this statement");
            session.problem("Cannot read " + what + ": " + cause + ".");
        } else {
            reportEncoding();
            if (table.isEmpty()) {
                session.tables.doubtAll();
            }
        }
    }

    private void reportEncoding() {
        if (!wrongEncoding) {
            session.problem(
                    "This statement is not " + charset + ". Name the script's encoding with -Ddataworks.encoding.");
        }
        wrongEncoding = true;
    }

    /** Gives the first of them. */
    private Optional<String> doubtNamedTables(Tokens statement) {
        Optional<String> first = Optional.empty();
        boolean comment = statement.sees("comment");
        boolean creating = false;
        while (!statement.atEnd()) {
            Token word = statement.take();
            creating = word.is("create") || (creating && !word.is("("));
            boolean column = comment && word.is("column");
            if (column || word.is("table")) {
                statement.acceptAll(BEFORE_A_NAME);
                Optional<String> name = doubt(statement, column, creating);
                first = first.or(() -> name);
            }
        }
        return first;
    }

    private Optional<String> doubt(Tokens statement, boolean column, boolean creating) {
        try {
            List<String> written = statement.path();
            List<String> path = column && written.size() > 1 ? written.subList(0, written.size() - 1) : written;
            TableName name = session.scope.name(path);
            session.find(path, !creating).ifPresentOrElse(table -> table.doubtful = true, () -> {
                if (!Scope.isVariable(name.name())) {
                    session.create(session.newTable(name, creating ? State.OPAQUE : State.PRESUMED));
                }
            });
            return Optional.of(name.name());
        } catch (Unreadable e) {
            return Optional.empty();
        }
    }
}
