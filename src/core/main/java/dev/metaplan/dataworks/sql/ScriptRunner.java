package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.block.Branches;
import dev.metaplan.dataworks.sql.block.Evaluator;
import dev.metaplan.dataworks.sql.block.Programs;
import dev.metaplan.dataworks.sql.ddl.NamedTables;
import dev.metaplan.dataworks.sql.ddl.ServerState;
import dev.metaplan.dataworks.sql.layout.Brackets;
import dev.metaplan.dataworks.sql.layout.FileNames;
import dev.metaplan.dataworks.sql.layout.Migration;
import dev.metaplan.dataworks.sql.layout.Sections;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Statements;
import dev.metaplan.dataworks.sql.token.Statements.Ending;
import dev.metaplan.dataworks.sql.token.Statements.Form;
import dev.metaplan.dataworks.sql.token.Statements.Statement;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.Decoded;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs scripts one statement at a time. A statement that fails is reported, puts its table in doubt, and stops nothing. */
final class ScriptRunner {
    private static final int DEEPEST_CALL = 8;
    private static final int MOST_CALLS = 10_000;

    private static final Phrases ABOUT_TABLES = new Phrases("create, alter, drop, rename, comment");

    private static final Phrases REMOVING = new Phrases("alter, drop, rename");
    private static final String UNENDED = "The script may be cut off: its last statement has no semicolon.";

    private final Dialect dialect;
    private final ServerState session;
    private final Charset charset;
    private final Evaluator evaluator;
    private final Programs programs;
    private final Interpreter interpreter;
    private final Consumer<Path> included;
    private final Deque<Script> open = new ArrayDeque<>();
    private int depth;
    private int calls;

    /** A file that is being read. */
    private final class Script implements Sections.Listener {
        final Path file;
        final Migration.Role role;
        final Truth entered;
        final Branches flow;
        final Sections sections = new Sections(dialect);
        final Brackets brackets = new Brackets();
        /** That of the script's own statement, which also stands for what it calls. */
        Position at;

        /** How many of psql's conditions are open. */
        int clientConditions;

        boolean wrongEncoding;
        boolean empty = true;

        Script(Path file, int line, Migration.Role role, Truth entered) {
            this.file = file;
            this.at = new Position(file.toString(), line, 1);
            this.role = role;
            this.entered = entered;
            this.flow = new Branches(evaluator, session.grammar, entered, false);
        }

        @Override
        public void condition(String expression) {
            flow.enter(entered.and(evaluator.decide(expression)));
        }

        @Override
        public void include(String name) {
            Optional<Path> found = FileNames.find(file, name)
                    .or(() -> FileNames.find(file, name + ".sql"))
                    .filter(FileNames::isScript);
            if (found.isEmpty()) {
                if (flow.runs() != Truth.NO) {
                    String cause = "Cannot find the script " + quote(name) + ", which is included here.";
                    session.unread(Rule.UNREADABLE_FILE, cause);
                }
            } else if (open.size() > DEEPEST_CALL || isOpen(found.get())) {
                String cause = "Cannot read " + quote(name) + ": the scripts include each other too deeply.";
                session.unread(Rule.LIMIT_EXCEEDED, cause);
            } else {
                included.accept(found.get());
                read(new Script(found.get(), 1, role, flow.runs()), "");
            }
        }
    }

    /** The listener hears of each script that another one includes. */
    ScriptRunner(Dialect dialect, Charset charset, ServerState session, Evaluator evaluator, Consumer<Path> included) {
        this.dialect = dialect;
        this.session = session;
        this.charset = charset;
        this.evaluator = evaluator;
        this.programs = new Programs(session, evaluator, this::call);
        this.interpreter = new Interpreter(session, programs);
        this.included = included;
    }

    void run(Migration.Script step, Truth runs) {
        read(new Script(step.file(), 1, step.role(), runs), step.delimiter());
    }

    void run(Migration.Text step, Truth runs) {
        // The changelog has shown where the text ends.
        var text = new StringReader(step.sql() + "\n" + Sections.END);
        read(new Script(step.file(), step.line(), Migration.Role.PLAIN, runs), text, step.delimiter());
    }

    private boolean isOpen(Path file) {
        return open.stream().anyMatch(script -> FileNames.key(script.file).equals(file));
    }

    private Script script() {
        return open.element();
    }

    private void at(Truth runs, boolean guarded) {
        Script script = script();
        boolean mayUndo = script.role == Migration.Role.MAY_UNDO || script.sections.mayUndo();
        session.at(script.at, runs == Truth.YES, guarded, mayUndo);
    }

    private void read(Script script, String delimiter) {
        // A dump holds binary data in its strings, so such bytes are a mistake only where they are read.
        try (Reader reader = Decoded.stream(script.file, charset, Token.UNDECODED)) {
            read(script, reader, delimiter);
        } catch (IOException | UncheckedIOException e) {
            session.at(Position.startOf(script.file.toString()), true, false, false);
            session.unread(Rule.UNREADABLE_FILE, "Cannot read the script: " + e);
        }
    }

    private void read(Script script, Reader reader, String delimiter) {
        var statements = new Statements(reader, session.grammar, script.at, script.sections::ends);
        statements.endLinesWith(delimiter);
        int outerDepth = depth;
        depth = 0;
        open.push(script);
        try {
            if (run(statements, script.flow)) {
                requireClosed(script);
            }
        } finally {
            open.pop();
            depth = outerDepth;
        }
    }

    /** A migration that has run cannot be edited, so one that starts like a dump and does not end like one is no error. */
    private void requireClosed(Script script) {
        at(Truth.YES, false);
        script.brackets.missing().ifPresent(pair -> {
            String text = "The script may be cut off: it ends without " + quote(pair.closingMark()) + ".";
            if (pair.always() && FileNames.number(script.file).isEmpty()) {
                session.unread(Rule.SYNTAX, text + " If it is whole, add that line.");
            } else {
                session.gap(text);
            }
        });
        if (script.flow.isOpen() || script.empty) {
            session.gap(
                    "The script may be cut off: it " + (script.empty ? "has no statement." : "ends inside a block."));
        }
    }

    private void call(String text, Truth runs, boolean body) {
        if (depth == DEEPEST_CALL || ++calls > MOST_CALLS) {
            session.doubtAll();
            throw new Unreadable("it makes too many calls inside calls");
        }
        depth++;
        run(
                new Statements(new StringReader(text), session.grammar, script().at, comment -> false),
                new Branches(evaluator, session.grammar, runs, body));
        depth--;
    }

    /** False if the text could not be read to its end. */
    private boolean run(Statements statements, Branches flow) {
        try {
            for (Optional<Statement> next = statements.next(flow.inBlock());
                    next.isPresent();
                    next = statements.next(flow.inBlock())) {
                if (depth > 0) {
                    run(next.get(), flow);
                } else if (!runInScript(next.get(), statements)) {
                    return false;
                }
            }
            return true;
        } catch (Unreadable e) {
            script().at = depth == 0 ? statements.at() : script().at;
            at(Truth.YES, false);
            if (statements.endedUndecoded()) {
                session.unread(Rule.NOT_UTF8, wrongEncoding());
            } else {
                session.unread(Rule.SYNTAX, "Cannot read on from here: " + e.getMessage() + ".");
            }
            return false;
        }
    }

    /** False if the script breaks off inside the statement. */
    private boolean runInScript(Statement statement, Statements statements) {
        Script script = script();
        Token first = statement.tokens().get(0);
        script.at = statement.at();
        calls = 0;
        at(script.flow.runs(), false);
        if (statement.form() == Form.COMMENT) {
            script.brackets.mark(first.text());
            script.empty &= !script.sections.ends(first.text());
            if (!script.flow.isOpen() || script.sections.ends(first.text())) {
                script.sections.read(first.text(), statements, script);
            }
            return true;
        }
        script.empty = false;
        // What a whole line takes away is gone, whatever may have followed it.
        boolean proves = statement.ending() == Ending.WITH_ITS_LINE && REMOVING.has(first);
        if (proves) {
            session.gap(UNENDED);
        }
        int problems = session.results.problems();
        boolean inBlock = script.flow.inBlock();
        run(statement, script.flow);
        if (first.is("commit") || (!inBlock && !script.flow.inBlock())) {
            script.brackets.statement(statement.tokens());
        }
        at(Truth.YES, false);
        if (statement.ending() == Ending.BROKEN && session.results.problems() == problems) {
            session.unread(Rule.SYNTAX, "The script is cut off inside this statement.");
        } else if (statement.ending() != Ending.MARKED && !proves) {
            session.gap(UNENDED);
        }
        return statement.ending() != Ending.BROKEN;
    }

    private void run(Statement statement, Branches flow) {
        var tokens = new Tokens(statement.tokens(), session.grammar);
        try {
            at(flow.runs(), depth > 0 || flow.inBlock());
            if (statement.form() == Form.BREAK) {
                flow.endBatch();
            } else if (statement.form() == Form.COMMAND) {
                command(tokens.peek(), tokens.peek(1).text());
            } else if (statement.form() != Form.COMMENT
                    && statement.form() != Form.SETTING
                    && !flow.steer(tokens.copy())
                    && flow.runs() != Truth.NO) {
                at(flow.runs(), depth > 0 || flow.inBlock());
                if (statement.form() == Form.ROUTINE) {
                    programs.define(tokens.copy());
                } else if (statement.form() == Form.SQL) {
                    interpreter.run(tokens.copy(), flow.runs(), flow.inBlock());
                } else if (statement.form() == Form.DATA) {
                    Interpreter.requireNoTableIn(tokens.copy());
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
        Script script = script();
        if (command.is("exec") || command.is("execute")) {
            call(rest, script.flow.runs(), true);
        } else if (command.is("\\") && rest.matches("(if|endif)\\b.*")) {
            script.clientConditions += rest.startsWith("if") ? 1 : -1;
            script.condition(script.clientConditions > 0 ? Migration.UNDECIDED : "1");
        } else {
            interpreter.command(command, rest).ifPresent(script::include);
        }
    }

    private void fail(Tokens statement, String cause) {
        Optional<String> table = NamedTables.doubt(session, statement.copy());
        if (statement.isDecoded()) {
            String verb =
                    statement.peek().text().toUpperCase(Locale.ROOT) + (statement.sees("comment") ? " ON" : " TABLE");
            String what = table.filter(name -> statement.sees(ABOUT_TABLES))
                    .map(name -> verb + " " + quote(name))
                    .orElse("this statement");
            session.problem(Rule.SYNTAX, "Cannot read " + what + ": " + cause + ".");
        } else if (table.isEmpty()) {
            session.doubtAll();
        }
        if (!statement.isDecoded() && !script().wrongEncoding) {
            script().wrongEncoding = true;
            session.problem(Rule.NOT_UTF8, wrongEncoding());
        }
        if (table.isEmpty()) {
            session.gap("This statement was not understood.");
        }
    }

    private String wrongEncoding() {
        return "This statement is not " + charset + ". Name the script's encoding with -Ddataworks.encoding.";
    }
}
