package dev.metaplan.dataworks.sql.query;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where the value of an expression comes from. Every column that it names is a source. */
record ValueResolver(Resolver queries, Trace trace, boolean quiet, Set<String> openWindows) {

    /** For where the engines do not agree on what a name may mean: it reports none. */
    ValueResolver quietly() {
        return new ValueResolver(queries, trace, true, openWindows);
    }

    private Output resolve(Expr.Name name, NameScope scope) {
        return new NameResolver(trace).resolve(name.parts(), scope, quiet || name.optional());
    }

    /** With the name that engines give it. */
    Output field(Expr expression, NameScope scope, Position at) {
        if (expression instanceof Expr.Name name && !isVariable(name)) {
            Output found = resolve(name, scope).placed(at);
            return name.parts().stream().anyMatch(Word::isVariable) ? Output.unnamed(found.origins(), at) : found;
        }
        String hint = hint(expression);
        String type = expression instanceof Expr.Cast cast ? cast.type() : "";
        return new Output(hint, trace.grammar.key(hint), Output.Naming.DERIVED, of(expression, scope), type, at);
    }

    private static String hint(Expr expression) {
        if (expression instanceof Expr.Cast cast) {
            return hint(cast.value());
        }
        if (expression instanceof Expr.Part part) {
            return part.name().text();
        }
        if (expression instanceof Expr.Name name) {
            return Word.last(name.parts()).text();
        }
        if (expression instanceof Expr.Subquery inner
                && inner.query() instanceof SqlQuery.Select select
                && select.items().size() == 1) {
            SqlQuery.Item item = select.items().get(0);
            return item.aliases().isEmpty()
                    ? hint(item.value())
                    : item.aliases().get(0).text();
        }
        return expression instanceof Expr.Call call ? call.function() : "";
    }

    private static boolean isVariable(Expr.Name name) {
        Word first = name.parts().get(0);
        return name.parts().size() == 1
                && !first.quoted()
                && (first.text().startsWith("@") || first.text().startsWith("$"));
    }

    Set<Provenance> of(Expr expression, NameScope scope) {
        Set<Provenance> origins = new LinkedHashSet<>();
        collect(expression, scope, How.IDENTITY, origins);
        return origins;
    }

    /** Notes what decides about rows. */
    void use(List<Expr> expressions, NameScope scope, How how, Position statement) {
        for (Expr expression : expressions) {
            if (expression instanceof Expr.Call call && !Functions.counts(call.function())) {
                use(call.arguments(), scope, how, statement);
            } else {
                Position at = expression instanceof Expr.Name name ? Word.at(name.parts()) : statement;
                trace.use(of(expression, scope), how, at);
            }
        }
    }

    private void collect(Expr expression, NameScope scope, How how, Set<Provenance> into) {
        if (expression instanceof Expr.Name name) {
            Word first = name.parts().get(0);
            add(
                    isVariable(name)
                            ? queries.catalog.variable(first)
                            : resolve(name, scope).origins(),
                    how,
                    into);
        } else if (expression instanceof Expr.Call call) {
            call(call, scope, how, into);
        } else if (expression instanceof Expr.Cast cast) {
            collect(cast.value(), scope, how.then(How.TRANSFORMATION), into);
        } else if (expression instanceof Expr.Assignment assignment) {
            Set<Provenance> value = of(assignment.value(), scope);
            queries.catalog.set(assignment.variable(), value);
            add(value, how, into);
        } else if (expression instanceof Expr.Part part) {
            collect(part.value(), scope, how.then(How.TRANSFORMATION), into);
        } else if (expression instanceof Expr.Star star) {
            add(Relation.originsOf(expand(star, scope, Position.NONE)), how.then(How.TRANSFORMATION), into);
        } else if (expression instanceof Expr.Subquery inner) {
            Relation result = queries.resolve(inner.query(), scope, inner.givesValue());
            add(inner.givesValue() ? result.origins() : Set.of(), how, into);
        } else if (expression instanceof Expr.Lambda lambda) {
            List<Output> parameters = lambda.parameters().stream()
                    .map(name -> Output.many(Set.of(), name.at()).named(name))
                    .toList();
            collect(lambda.body(), NameScope.of(parameters).inside(scope), how, into);
        } else if (expression instanceof Expr.Window window
                && openWindows.add(window.name().key())) {
            trace.spend(1);
            scope.windows().getOrDefault(window.name().key(), List.of()).forEach(key -> collect(key, scope, how, into));
            openWindows.remove(window.name().key());
        } else if (expression instanceof Expr.LastPartition last) {
            add(queries.catalog.partitions(last.table()), How.AGGREGATION, into);
        }
    }

    private void call(Expr.Call call, NameScope scope, How how, Set<Provenance> into) {
        String function = call.function();
        How inner = how.then(Functions.aggregates(function) ? How.AGGREGATION : How.TRANSFORMATION);
        boolean counts = Functions.counts(function);
        boolean masks = counts || (!function.isEmpty() && trace.isMask.test(function));
        Set<Provenance> origins = masks ? new LinkedHashSet<>() : into;
        for (Expr argument : call.arguments()) {
            if (!(counts && argument instanceof Expr.Star)) {
                collect(argument, scope, inner, origins);
            }
        }
        if (masks) {
            origins.forEach(origin -> into.add(origin.maskedBy(counts ? "count" : function)));
        }
    }

    private void add(Set<Provenance> origins, How how, Set<Provenance> into) {
        trace.spend(origins.size());
        for (Provenance origin : origins) {
            into.add(origin.then(how));
        }
    }

    /** The columns of a star. That of a struct has an unknown number. */
    List<Output> expand(Expr.Star star, NameScope scope, Position at) {
        Relation relation = star.table().isEmpty()
                ? scope.visible()
                : scope.table(star.table()).orElse(null);
        if (relation == null) {
            return List.of(Output.many(
                    of(new Expr.Part(new Expr.Name(star.table(), false), Word.last(star.table())), scope), at));
        }
        Set<String> left = star.except().stream().map(Word::key).collect(toSet());
        Map<String, Output> replaced = new HashMap<>();
        for (SqlQuery.Item item : star.replace()) {
            for (Word alias : item.aliases()) {
                replaced.put(alias.key(), field(item.value(), scope, item.at()).named(alias));
            }
        }
        Stream.concat(star.except().stream(), star.replace().stream().flatMap(item -> item.aliases().stream()))
                .filter(name -> relation.named(name.key()).isEmpty()
                        && relation.possiblyNamed(name).isEmpty())
                .forEach(name -> new NameResolver(trace).missing(name, "The star gives no column ", relation.fields()));
        trace.spend(relation.fields().size());
        Set<Provenance> others = Relation.originsOf(List.copyOf(replaced.values()));
        return relation.fields().stream()
                .filter(field -> !left.contains(field.key()))
                .map(field -> field.isMany()
                        ? field.plus(Output.many(others, at)).placed(at)
                        : replaced.getOrDefault(field.key(), field.placed(at)))
                .toList();
    }
}
