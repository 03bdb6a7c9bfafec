package dev.metaplan.dataworks.sql;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.block.Branches;
import dev.metaplan.dataworks.sql.block.Evaluator;
import dev.metaplan.dataworks.sql.block.Programs;
import dev.metaplan.dataworks.sql.ddl.NamedTables;
import dev.metaplan.dataworks.sql.ddl.ServerState;
import dev.metaplan.dataworks.sql.layout.Brackets;
import dev.metaplan.dataworks.sql.layout.FileNames;
import dev.metaplan.dataworks.sql.layout.Layout;
import dev.metaplan.dataworks.sql.layout.Migration;
import dev.metaplan.dataworks.sql.layout.Sections;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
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
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Runs scripts one statement at a time. A statement that fails is reported, puts its table in doubt, and stops nothing. */
public final class Replay {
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
    private final Set<Path> included;
    private final Set<Path> ranAlone = new HashSet<>();
    private final Deque<Script> open = new ArrayDeque<>();
    private boolean continues;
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
                    session.unread(
                            Rule.UNREADABLE_FILE,
                            "Cannot find the script " + quote(name) + ", which is included here.");
                }
            } else if (open.size() > DEEPEST_CALL
                    || open.stream()
                            .anyMatch(script -> FileNames.key(script.file).equals(found.get()))) {
                session.unread(
                        Rule.LIMIT_EXCEEDED,
                        "Cannot read " + quote(name) + ": the scripts include each other too deeply.");
            } else {
                included.add(found.get());
                read(new Script(found.get(), 1, role, flow.runs()), "");
            }
        }
    }

    /** Included scripts run only where they are included. */
    private Replay(Dialect dialect, Charset charset, DatabaseName defaults, Set<Path> included) {
        this.dialect = dialect;
        this.session = new ServerState(Grammar.of(dialect), defaults);
        this.charset = charset;
        this.evaluator = new Evaluator(session);
        this.programs = new Programs(session, evaluator, this::call);
        this.interpreter = new Interpreter(session, programs);
        this.included = new HashSet<>(included);
    }

    /**
     * Replays the scripts among these files, which may be given in any order.
     *
     * @param defaults where a table goes if its script does not say
     */
    public static SqlSchema of(List<Path> files, Dialect dialect, Charset charset, DatabaseName defaults) {
        SqlSchema schema = leftBy(Layout.steps(files, dialect), dialect, charset, defaults);
        // A baseline shows no renames. The versions that it stands for do, and the declarations may be from before
        // them.
        List<Path> history = Layout.withoutBaselines(files);
        return history.size() == files.size()
                ? schema
                : schema.withRenamesOf(leftBy(Layout.steps(history, dialect), dialect, charset, defaults));
    }

    private static SqlSchema leftBy(List<Migration> steps, Dialect dialect, Charset charset, DatabaseName defaults) {
        var replay = new Replay(dialect, charset, defaults, Set.of());
        replay.run(steps);
        // A script that another one includes runs only there. That shows too late if it has had its own turn first.
        if (!Collections.disjoint(replay.included, replay.ranAlone)) {
            replay = new Replay(dialect, charset, defaults, replay.included);
            replay.run(steps);
        }
        return replay.session.schema();
    }

    private void run(List<Migration> steps) {
        steps.forEach(step -> run(step, Truth.YES));
    }

    private void run(Migration step, Truth runs) {
        if (step instanceof Migration.Conditional conditional) {
            Truth holds = runs.and(evaluator.decide(conditional.condition()));
            conditional.steps().stream().filter(any -> holds != Truth.NO).forEach(inner -> run(inner, holds));
        } else if (step instanceof Migration.Script script && !included.contains(FileNames.key(script.file()))) {
            connect(script.role());
            ranAlone.add(FileNames.key(script.file()));
            read(new Script(script.file(), 1, script.role(), runs), script.delimiter());
        } else if (step instanceof Migration.Text text) {
            connect(Migration.Role.PLAIN);
            // The changelog has shown where the text ends.
            read(
                    new Script(text.file(), text.line(), Migration.Role.PLAIN, runs),
                    new StringReader(text.sql() + "\n" + Sections.END),
                    text.delimiter());
        } else if (step instanceof Migration.Unread unread) {
            at(unread.file(), unread.line());
            session.unread(Rule.UNREADABLE_FILE, unread.cause());
        } else if (step instanceof Migration.Skipped skipped && !included.contains(FileNames.key(skipped.file()))) {
            ranAlone.add(FileNames.key(skipped.file()));
            String text = "Did not run this script: " + skipped.reason() + ".";
            at(skipped.file(), 1);
            session.note(text);
            if (skipped.leavesGap()) {
                session.gap(text);
            }
        }
    }

    private void connect(Migration.Role role) {
        if (!continues) {
            session.reconnect(role != Migration.Role.UNORDERED);
            evaluator.forget();
        }
        continues = role == Migration.Role.LEADS;
    }

    private Script script() {
        return open.element();
    }

    /** For what concerns a file, and none of its statements. */
    private void at(Path file, int line) {
        session.at(new Position(file.toString(), line, 1), true, false, false);
    }

    private void at(Truth runs, boolean guarded) {
        Script script = script();
        session.at(
                script.at,
                runs == Truth.YES,
                guarded,
                script.role == Migration.Role.MAY_UNDO || script.sections.mayUndo());
    }

    private void read(Script script, String delimiter) {
        // A dump holds binary data in its strings, so such bytes are a mistake only where they are read.
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(Token.UNDECODED));
        try (Reader reader = new InputStreamReader(Files.newInputStream(script.file), decoder)) {
            read(script, reader, delimiter);
        } catch (IOException | UncheckedIOException e) {
            at(script.file, 1);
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
        int problems = session.problems();
        boolean inBlock = script.flow.inBlock();
        run(statement, script.flow);
        if (first.is("commit") || (!inBlock && !script.flow.inBlock())) {
            script.brackets.statement(statement.tokens());
        }
        at(Truth.YES, false);
        if (statement.ending() == Ending.BROKEN && session.problems() == problems) {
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
