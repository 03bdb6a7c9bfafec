package dev.metaplan.dataworks.sql.query;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.UserRegex;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Resolves one SELECT. */
record SelectResolver(ValueResolver values, Trace trace, SqlQuery.Select select) {
    private static final Pattern ORDINAL = Pattern.compile("[1-9]\\d{0,3}");

    /** The scope is that of its FROM. */
    Relation resolve(NameScope from, boolean selects) {
        NameScope scope = withTimeWindows(from);
        // A variable of MySQL carries a value over to the next row, where an earlier item may read it.
        select.items().stream()
                .map(SqlQuery.Item::value)
                .filter(Expr.Assignment.class::isInstance)
                .forEach(assignment -> values.quietly().of(assignment, scope));
        List<Output> fields = new ArrayList<>();
        // An item may use the alias of an earlier one, where no column has that name.
        var aliases = new Relation(new ArrayList<>());
        NameScope withAliases = trace.grammar.has(Trait.POSTGRES_KEYS) ? scope : behind(scope, aliases);
        for (SqlQuery.Item item : select.items()) {
            List<Output> made = fields(item, withAliases, selects);
            trace.keep(made);
            fields.addAll(made);
            if (!item.aliases().isEmpty()) {
                made.forEach(aliases::add);
            }
        }
        for (SqlQuery.Clause clause : select.clauses()) {
            trace.spend(fields.size());
            switch (clause.purpose()) {
                case WHERE ->
                    use(clause, trace.grammar.has(Trait.KEY_MODELS) ? withAliases : scope, fields, How.FILTER);
                case GROUP ->
                    use(
                            clause,
                            groupsByResult() ? withResult(scope, fields) : behindResult(scope, fields),
                            fields,
                            How.GROUP);
                case HAVING -> use(clause, withResult(scope, fields), fields, How.FILTER);
                case ORDER ->
                    use(clause, NameScope.of(distinct(fields)).inside(withResult(scope, fields)), fields, How.SORT);
            }
        }
        return new Relation(fields);
    }

    private Position at() {
        return select.items().isEmpty() ? Position.NONE : select.items().get(0).at();
    }

    /** Whether the result can settle a name in GROUP BY that two tables have. It can in MySQL, and of MaxCompute it is not known. */
    private boolean groupsByResult() {
        return trace.grammar.has(Trait.MYSQL_KEYS) || trace.grammar.has(Trait.PROJECTS);
    }

    /** In Spark, {@code GROUP BY window(time, ...)} makes a column of the function's name. */
    private NameScope withTimeWindows(NameScope scope) {
        for (SqlQuery.Clause clause : select.clauses()) {
            for (Expr key : clause.keys()) {
                if (clause.purpose() == SqlQuery.Purpose.GROUP
                        && key instanceof Expr.Call call
                        && call.function().endsWith("window")) {
                    Output window =
                            values.field(call, scope, at()).named(Word.of(call.function(), trace.grammar, at()));
                    return behind(scope, new Relation(List.of(window)));
                }
            }
        }
        return scope;
    }

    private void use(SqlQuery.Clause clause, NameScope scope, List<Output> fields, How how) {
        values.use(clause.keys(), scope, how, at());
        for (Expr key : how == How.FILTER ? List.<Expr>of() : clause.keys()) {
            int place = key instanceof Expr.Constant constant
                            && ORDINAL.matcher(constant.text()).matches()
                    ? Integer.parseInt(constant.text())
                    : 0;
            if (place > 0 && place <= fields.size()) {
                Output field = fields.get(place - 1);
                trace.use(field.origins(), how, field.at());
            }
        }
    }

    /** The names count only where the tables lack them. */
    private static NameScope behind(NameScope scope, Relation names) {
        NameScope outer = NameScope.of(List.of(), names).inside(scope.outer());
        return new NameScope(scope.tables(), scope.visible(), outer, scope.windows());
    }

    /** A name that two tables have is not in doubt if the result has it too. */
    private static NameScope withResult(NameScope scope, List<Output> fields) {
        // PostgreSQL names a cast after its column.
        List<Output> deciding = distinct(fields.stream()
                .filter(field -> !field.key().isEmpty()
                        && scope.visible().named(field.key()).size() > 1)
                .map(field -> field.isNamed() ? field : field.named(field.word()))
                .toList());
        NameScope both = behindResult(scope, fields);
        return deciding.isEmpty() ? both : NameScope.of(deciding).inside(both);
    }

    private static NameScope behindResult(NameScope scope, List<Output> fields) {
        Stream<Output> unnamed = fields.stream().filter(field -> !field.isNamed() && !field.isMany());
        return behind(
                scope,
                new Relation(Stream.concat(distinct(fields).stream(), unnamed).toList()));
    }

    private static List<Output> distinct(List<Output> fields) {
        Map<String, Output> byKey = new LinkedHashMap<>();
        fields.stream().filter(Output::isNamed).forEach(field -> byKey.merge(field.key(), field, Output::plus));
        return List.copyOf(byKey.values());
    }

    private List<Output> fields(SqlQuery.Item item, NameScope scope, boolean selects) {
        Expr value = item.value();
        Optional<List<Output>> several = value instanceof Expr.Star star
                ? Optional.of(values.expand(star, scope, item.at()))
                : matching(item, scope);
        if (several.isPresent()) {
            if (selects) {
                Stream<String> names = several.get().stream().map(field -> field.isMany() ? "*" : field.name());
                trace.stars().put(item.at(), names.toList());
            }
            return several.get();
        }
        Output field = values.field(value, scope, item.at());
        Output unnamed = Output.unnamed(field.origins(), item.at());
        if (select.items().size() == 1 && item.aliases().isEmpty() && isParameter(value)) {
            // It is the whole list, which may name any column.
            return List.of(Output.many(scope.visible().origins(), item.at()));
        } else if (item.aliases().size() == 1
                && item.aliases().get(0).text().startsWith("$")
                && !item.aliases().get(0).quoted()) {
            // What looks like an alias may bring a comma and more items.
            return List.of(unnamed, Output.many(Set.of(), item.at()));
        } else if (item.aliases().isEmpty()
                && value instanceof Expr.Call call
                && Functions.givesOnePerKey(call.function())) {
            return Collections.nCopies(Math.max(1, call.arguments().size() - 1), unnamed);
        } else if (item.aliases().isEmpty()) {
            return List.of(isWide(value) ? Output.many(field.origins(), item.at()) : field);
        }
        return item.aliases().stream()
                .map(alias -> alias.isVariable() ? unnamed : field.named(alias))
                .toList();
    }

    /** Whether it may give any number of columns. A team's own function that stands alone may, and so may a parameter. */
    private boolean isWide(Expr value) {
        if (value instanceof Expr.Call call) {
            return trace.grammar.has(Trait.WIDE_ITEMS)
                    && (Functions.generates(call.function())
                            || (select.items().size() == 1
                                    && !call.function().isEmpty()
                                    && !Functions.aggregates(call.function())));
        }
        return value instanceof Expr.Part part ? part.name().text().equals("*") : isParameter(value);
    }

    private static boolean isParameter(Expr value) {
        return value instanceof Expr.Name name
                && name.parts().size() == 1
                && name.parts().get(0).text().startsWith("$");
    }

    /** In Hive and MaxCompute, an item in backticks may be a regular expression for the names of columns. */
    private Optional<List<Output>> matching(SqlQuery.Item item, NameScope scope) {
        if (!(item.value() instanceof Expr.Name name)
                || !item.aliases().isEmpty()
                || !trace.grammar.has(Trait.WIDE_ITEMS)) {
            return Optional.empty();
        }
        Word pattern = Word.last(name.parts());
        if (!pattern.quoted()
                || pattern.isVariable()
                || pattern.text().chars().noneMatch(letter -> "*+?|.[".indexOf(letter) >= 0)
                || !scope.visible().named(pattern.key()).isEmpty()) {
            return Optional.empty();
        }
        var all = new Expr.Star(name.parts().subList(0, name.parts().size() - 1), List.of(), List.of());
        var slow = new Findings();
        Optional<List<Output>> matching = UserRegex.compile(Scalar.of("(?i)" + pattern.text()), new Findings())
                .map(regex -> values.expand(all, scope, item.at()).stream()
                        .filter(field -> field.isMany() || regex.matches(field.name(), slow))
                        .toList());
        if (!slow.isEmpty()) {
            throw new Unreadable.PastLimit("matching " + quote(pattern.text()) + " takes longer than the limit");
        }
        return matching.filter(fields -> !fields.isEmpty());
    }
}
