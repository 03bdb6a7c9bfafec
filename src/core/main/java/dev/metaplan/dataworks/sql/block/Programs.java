package dev.metaplan.dataworks.sql.block;

import dev.metaplan.dataworks.sql.ddl.CurrentDatabase;
import dev.metaplan.dataworks.sql.ddl.ServerState;
import dev.metaplan.dataworks.sql.ddl.SystemProcedures;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the statements that keep SQL for later or run it: variables, PREPARE and EXECUTE, DO, and stored routines. */
public final class Programs {
    private static final Pattern ABOUT_TABLES = Pattern.compile(
            "(?i)\\b(create|alter|drop|rename)\\s+(\\w+\\s+){0,2}table\\b|\\b(comment\\s+on|call|perform|exec|execute)\\b|\\bsp_");
    private static final Phrases ROUTINES = new Phrases("procedure, proc, function");
    private static final Phrases MODES = new Phrases("in, out, inout, variadic");
    private static final Phrases ASSIGNMENT = new Phrases(": =, =");

    private final Map<String, Routine> routines = new HashMap<>();
    private final Map<String, Value> prepared = new HashMap<>();
    private final ServerState session;
    private final Evaluator evaluator;
    private final Runner runner;

    /** Runs SQL that a statement holds or calls. A body is a block, and other text is a script. */
    public interface Runner {
        void run(String text, Truth runs, boolean body);
    }

    private record Routine(List<Token> parameters, String body) {}

    public Programs(ServerState session, Evaluator evaluator, Runner runner) {
        this.session = session;
        this.evaluator = evaluator;
        this.runner = runner;
    }

    /** A routine does nothing until it is called, and is kept only if it could change a table then. */
    public void define(Tokens statement) {
        session.mention(statement);
        while (!statement.atEnd() && !statement.accept(ROUTINES)) {
            if (statement.take().is("trigger")) {
                return;
            }
        }
        statement.accept("if", "not", "exists");
        if (statement.atEnd()) {
            return;
        }
        String name = routineName(statement);
        List<Token> parameters = new ArrayList<>();
        boolean bare = session.has(Trait.TRANSACT_SQL) && !statement.sees("(");
        for (Tokens parameter : bare ? statement.copy().until("as").items() : statement.optionalList()) {
            parameter.accept(MODES);
            parameters.add(parameter.peek());
        }
        String body = body(statement);
        routines.remove(name);
        if (ABOUT_TABLES.matcher(body).find()) {
            routines.put(name, new Routine(parameters, body));
        }
    }

    private String body(Tokens statement) {
        Tokens start = statement.copy();
        if (session.has(Trait.DOLLAR_QUOTES)) {
            return statement.seek("as") ? statement.peek().text() : "";
        } else if (session.has(Trait.TRANSACT_SQL)) {
            return statement.seek("as") ? text(statement.rest()) : "";
        }
        return statement.seek("begin") ? "begin " + text(statement.rest()) : text(start.rest());
    }

    private static String text(List<Token> tokens) {
        var text = new StringBuilder();
        tokens.forEach(token -> text.append(token.startsLine() ? "\n" : token.spaced() ? " " : "")
                .append(token.source()));
        return text.toString();
    }

    private static String routineName(Tokens statement) {
        List<String> path = statement.path();
        return path.get(path.size() - 1).toLowerCase(Locale.ROOT);
    }

    /** Says whether the statement is one of these. */
    public boolean run(Tokens statement, Truth runs, boolean inBlock) {
        if (statement.accept("do")) {
            if (statement.accept("language")) {
                statement.take();
            }
            if (session.has(Trait.DOLLAR_QUOTES)) {
                runner.run(statement.string(), runs, true);
            }
        } else if (statement.sees("prepare") && statement.peek(2).is("from")) {
            statement.take();
            prepared.put(statement.until("from").peek().keyword(), evaluator.value(statement));
        } else if (statement.accept("execute") || statement.accept("exec")) {
            execute(statement, runs, inBlock);
        } else if (statement.accept("call") || statement.accept("perform")) {
            call(statement, runs);
        } else if (statement.sees("select")) {
            select(statement, runs);
        } else if (statement.accept("set") || statement.accept("declare")) {
            statement.items().forEach(item -> assign(item, runs));
        } else if (inBlock && (statement.has(":", "=") || statement.peek(1).is("="))) {
            assign(statement, runs);
        } else if (statement.sees(SystemProcedures.NAMES)
                || (inBlock && session.has(Trait.SQL_PLUS) && isCall(statement.copy()))) {
            call(statement, runs);
        } else {
            return false;
        }
        return true;
    }

    private static boolean isCall(Tokens statement) {
        statement.path();
        return statement.atEnd() || statement.sees("(");
    }

    private void assign(Tokens item, Truth runs) {
        if (item.sees(Sort.WORD)) {
            Token name = item.take();
            boolean adds = item.sees("+", "=");
            boolean given = item.has("=") ? item.seek("=") : item.seek("default");
            Value value = given ? evaluator.value(item) : Value.UNKNOWN;
            evaluator.set(name, adds ? evaluator.variable(name).join(value) : value, runs);
        }
    }

    private void select(Tokens statement, Truth runs) {
        Tokens head = statement.until("into");
        if (!statement.atEnd()) {
            Token variable = statement.take();
            List<Token> query = Lists.concat(head.rest(), statement.rest());
            evaluator.set(variable, evaluator.value(new Tokens(query, session.grammar)), runs);
            while (statement.accept(",")) {
                evaluator.set(statement.take(), Value.UNKNOWN, runs);
            }
        } else if (head.accept("select") && head.peek().keyword().startsWith("@") && ASSIGNMENT.has(head.peek(1))) {
            Truth assigns = runs.and(head.has("from") ? Truth.MAYBE : Truth.YES);
            head.until("from").items().forEach(item -> assign(item, assigns));
        } else if (head.sees(Sort.WORD) && session.has(Trait.DOLLAR_QUOTES)) {
            call(head, runs);
        }
    }

    private void execute(Tokens statement, Truth runs, boolean inBlock) {
        if (statement.accept("immediate") || (inBlock && session.has(Trait.DOLLAR_QUOTES))) {
            runText(evaluator.value(statement.until("using").until("into")), runs);
        } else if (statement.sees("(")) {
            runText(evaluator.value(statement.group()), runs);
        } else if (prepared.containsKey(statement.peek().keyword())) {
            runText(prepared.getOrDefault(statement.peek().keyword(), Value.UNKNOWN), runs);
        } else {
            if (statement.peek(1).is("=")) {
                statement.seek("=");
            }
            call(statement, runs);
        }
    }

    private void runText(Value value, Truth runs) {
        for (String text : value.choices()) {
            if (!text.equals(Variables.GAP)) {
                runner.run(text, value.choices().size() == 1 ? runs : Truth.MAYBE, false);
            } else if (value.choices().size() == 1) {
                session.unread(Rule.SYNTAX, "Cannot read a statement whose text is known only when it runs.");
            }
        }
    }

    private void call(Tokens statement, Truth runs) {
        String name = routineName(statement);
        if (name.matches("sp_(rename|(add|update|drop)extendedproperty)")) {
            new SystemProcedures(session, variable -> evaluator.value(variable).text()).run(name, statement);
            return;
        }
        Tokens written = statement.sees("(") ? statement.group() : statement;
        List<Tokens> arguments = written.copy().items();
        Routine routine = routines.get(name);
        if (name.equals("sp_executesql") && !arguments.isEmpty()) {
            Tokens text = arguments.get(0);
            if (text.peek(1).is("=")) {
                text.seek("=");
            }
            runText(evaluator.value(text), runs);
        } else if (name.equals("set_config")
                && arguments.size() > 1
                && written.peek().text().equals("search_path")) {
            session.scope.use(CurrentDatabase.schemas(
                    Tokens.of(evaluator.value(arguments.get(1)).text(), session.grammar)));
        } else if (routine != null) {
            List<Value> values = arguments.stream().map(evaluator::value).toList();
            for (int i = 0; i < routine.parameters().size(); i++) {
                evaluator.set(
                        routine.parameters().get(i), i < values.size() ? values.get(i) : Value.UNKNOWN, Truth.YES);
            }
            runner.run(routine.body(), runs, true);
        } else if (Evaluator.statementsIn(written).choices().size() > 1) {
            runText(Evaluator.statementsIn(written), runs);
        }
    }
}
