package dev.metaplan.dataworks.sql.block;

import dev.metaplan.dataworks.sql.ddl.ServerState;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Expressions;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * Works out the conditions and the texts with which a migration guards and builds its statements. What it does not
 * understand is unknown, and never an error.
 */
public final class Evaluator {
    private static final int DEEPEST = 40;
    private static final Pattern STATEMENT = Pattern.compile("(?is)\\s*(create|alter|drop|rename)\\s.*");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:(\\d)\\$)?([sIL])");
    private static final Phrases COMPARISONS = new Phrases("=, < >, ! =, > =, < =, >, <");
    private static final Phrases JOINS = new Phrases("| |, +");

    private final Map<String, Value> variables = new HashMap<>();
    private final ServerState session;
    private final Lookups lookups;
    private int depth;

    public Evaluator(ServerState session) {
        this.session = session;
        this.lookups = new Lookups(session, this);
    }

    public void forget() {
        variables.clear();
    }

    void set(Token name, Value value, Truth runs) {
        variables.put(name.keyword(), runs == Truth.YES ? value : value.or(variable(name)));
    }

    Value variable(Token name) {
        return variables.getOrDefault(name.keyword(), Value.UNKNOWN);
    }

    /** Whether a condition that is given as text holds. */
    public Truth decide(String condition) {
        try {
            return value(Tokens.of(condition, session.grammar)).truth();
        } catch (Unreadable e) {
            return Truth.MAYBE;
        }
    }

    /** That of all the remaining tokens. */
    Value value(Tokens written) {
        Tokens expression = written.copy();
        depth++;
        try {
            if (depth <= DEEPEST) {
                Value value = expression.sees("select") ? lookups.select(expression) : either(expression);
                expression.expectEnd();
                return value;
            }
        } catch (Unreadable e) {
            return statementsIn(written);
        } finally {
            depth--;
        }
        return statementsIn(written);
    }

    /** An unknown value, which may be any statement that is quoted in it. One that ends in a space goes on elsewhere. */
    static Value statementsIn(Tokens written) {
        return written.rest().stream()
                .filter(token -> token.sort() == Sort.STRING
                        && STATEMENT.matcher(token.text()).matches())
                .map(token -> Value.of(token.text() + (token.text().endsWith(" ") ? Variables.GAP : "")))
                .reduce(Value.UNKNOWN, Value::or);
    }

    private Value either(Tokens expression) {
        Value value = both(expression);
        while (expression.accept("or")) {
            value = Value.of(value.truth().or(both(expression).truth()));
        }
        return value;
    }

    private Value both(Tokens expression) {
        Value value = comparison(expression);
        while (expression.accept("and")) {
            value = Value.of(value.truth().and(comparison(expression).truth()));
        }
        return value;
    }

    private Value comparison(Tokens expression) {
        boolean negated = expression.accept("not");
        Value value = joined(expression);
        Tokens start = expression.copy();
        if (expression.accept("is")) {
            negated ^= expression.accept("not");
            expression.expect("null");
            value = value.isKnown() ? Value.of(Truth.of(value.equals(Value.NULL))) : Value.UNKNOWN;
        } else if (expression.accept(COMPARISONS)) {
            var signs = expression.since(start);
            IntPredicate holds =
                    order -> signs.has("!") ? order != 0 : signs.has(order < 0 ? "<" : order > 0 ? ">" : "=");
            value = compare(value, joined(expression), holds);
        }
        return negated ? Value.of(value.truth().not()) : value;
    }

    private static Value compare(Value left, Value right, IntPredicate holds) {
        if (!left.isKnown() || !right.isKnown() || left.equals(Value.NULL) || right.equals(Value.NULL)) {
            return Value.UNKNOWN;
        }
        return Value.of(Truth.of(holds.test(
                isNumber(left) && isNumber(right)
                        ? Integer.parseInt(left.text()) - Integer.parseInt(right.text())
                        : left.text().compareToIgnoreCase(right.text()))));
    }

    private static boolean isNumber(Value value) {
        return NUMBER.matcher(value.text()).matches();
    }

    private Value joined(Tokens expression) {
        Value value = operand(expression);
        for (boolean sum = expression.sees("+"); expression.accept(JOINS); sum = expression.sees("+")) {
            Value next = operand(expression);
            value = sum && (isNumber(value) || isNumber(next)) ? Value.UNKNOWN : value.join(next);
        }
        return value;
    }

    private Value operand(Tokens expression) {
        Value value;
        if (expression.sees("(")) {
            value = value(expression.group());
        } else if (expression.accept("exists")) {
            value = Value.of(lookups.exists(expression.group()));
        } else if (expression.sees(Sort.STRING)) {
            value = Value.of(expression.take().text());
        } else if (!expression.sees(Sort.WORD)) {
            throw expression.unexpected("a value");
        } else if (expression.peek(1).is("(")) {
            value = call(expression.take().keyword(), expression.group());
        } else {
            Token word = expression.take();
            value = word.isNumber()
                    ? Value.of(word.text())
                    : switch (word.keyword()) {
                        case "null" -> Value.NULL;
                        case "true", "false" -> Value.of(Truth.of(word.is("true")));
                        default -> variable(word);
                    };
        }
        while (expression.accept(":", ":")) {
            Expressions.type(expression);
        }
        return value;
    }

    private Value call(String function, Tokens written) {
        List<Value> arguments = written.copy().items().stream().map(this::value).toList();
        int count = arguments.size();
        if (count == 0) {
            return function.matches("database|schema|current_schema|schema_name")
                    ? Value.of(session.scope.current().name())
                    : Value.UNKNOWN;
        }
        Value first = arguments.get(0);
        return switch (function) {
            case "if", "iif" -> count == 3 ? choose(first.truth(), arguments.get(1), arguments.get(2)) : Value.UNKNOWN;
            case "concat" -> arguments.stream().reduce(Value.of(""), Value::join);
            case "format" -> session.has(Trait.POSTGRES_KEYS) ? format(arguments) : Value.UNKNOWN;
            case "quote_ident" -> Value.of("\"" + first.text() + "\"");
            case "quotename" -> Value.of("[" + first.text() + "]");
            case "upper" -> Value.of(first.text().toUpperCase(Locale.ROOT));
            case "lower" -> Value.of(first.text().toLowerCase(Locale.ROOT));
            case "object_id", "to_regclass" ->
                lookups.object(first, count > 1 ? arguments.get(1).text() : "");
            case "col_length" -> count == 2 ? lookups.column(first, arguments.get(1)) : Value.UNKNOWN;
            default -> statementsIn(written);
        };
    }

    private static Value choose(Truth condition, Value yes, Value no) {
        return condition == Truth.MAYBE ? yes.or(no) : condition == Truth.YES ? yes : no;
    }

    private static Value format(List<Value> arguments) {
        var text = new StringBuilder();
        var placeholder = PLACEHOLDER.matcher(arguments.get(0).text());
        for (int place = 1; placeholder.find(); place++) {
            place = placeholder.group(1) == null ? place : Integer.parseInt(placeholder.group(1));
            String argument = place < arguments.size() ? arguments.get(place).text() : Variables.GAP;
            String mark = placeholder.group(2).equals("I")
                    ? "\""
                    : placeholder.group(2).equals("L") ? "'" : "";
            placeholder.appendReplacement(text, "");
            text.append(mark).append(argument.replace(mark, mark + mark)).append(mark);
        }
        return Value.of("").join(Value.of(placeholder.appendTail(text).toString()));
    }
}
