package dev.metaplan.dataworks.sql.query;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.Source;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves what follows FROM, to the names that it brings into scope. */
record FromResolver(Resolver queries, ValueResolver values, Trace trace) {
    private static final long STEPS_OF_A_TABLE = 100;
    private static final long STEPS_OF_A_COLUMN = 10;

    /** A source after a comma sees the earlier ones only where it lacks a name itself. */
    NameScope resolve(List<Source> from, NameScope outer) {
        NameScope all = NameScope.NONE;
        for (Source source : from) {
            all = all.plus(resolve(source, all.inside(outer), outer));
            trace.spend(all.tables().size() + all.visible().fields().size());
        }
        return all.inside(outer);
    }

    /** The first scope is for what is lateral, and the second for what is not. */
    private NameScope resolve(Source source, NameScope beside, NameScope outer) {
        if (source instanceof Source.Table table) {
            Relation read = queries.table(table.path());
            trace.spend(STEPS_OF_A_TABLE + STEPS_OF_A_COLUMN * read.fields().size());
            return NameScope.of(table.path(), read);
        } else if (source instanceof Source.Derived derived) {
            return NameScope.of(List.of(), queries.nested(derived.query(), derived.lateral() ? beside : outer));
        } else if (source instanceof Source.Generated call) {
            return NameScope.of(call.function(), generated(call, beside));
        } else if (source instanceof Source.Aliased aliased) {
            Relation renamed =
                    resolve(aliased.source(), beside, outer).visible().renamed(aliased.columns());
            // The names of a function's columns are all that it has.
            boolean complete = aliased.source() instanceof Source.Generated
                    && !aliased.columns().isEmpty();
            return NameScope.of(List.of(aliased.alias()), complete ? renamed.where(field -> !field.isMany()) : renamed);
        } else if (source instanceof Source.Turned turned) {
            return NameScope.of(
                    turned(turned, resolve(turned.source(), beside, outer).inside(outer)));
        }
        var joined = (Source.Joined) source;
        NameScope left = resolve(joined.first(), beside, outer);
        for (Source.Join join : joined.joins()) {
            left = join(left, join, resolve(join.source(), left.inside(beside), outer), beside);
        }
        return left;
    }

    private Relation generated(Source.Generated call, NameScope beside) {
        // A view may be given a table by its name.
        Optional<Relation> view = queries.catalog.view(call.function());
        boolean mayBeView = view.isPresent() || (trace.grammar.has(Trait.PROJECTS) && beside.isEmpty());
        Set<Provenance> given = new LinkedHashSet<>();
        for (Expr argument : call.arguments()) {
            given.addAll(
                    mayBeView && argument instanceof Expr.Name name && !name.optional()
                            ? queries.table(name.parts()).origins()
                            : values.of(new Expr.Call("", List.of(argument)), beside));
        }
        Output arguments = Output.many(given, Word.at(call.function()));
        return view.map(found -> found.map(field -> field.plus(arguments))).orElse(new Relation(List.of(arguments)));
    }

    private NameScope join(NameScope left, Source.Join join, NameScope right, NameScope beside) {
        NameScope both = left.plus(right);
        trace.spend(both.tables().size()
                + both.visible().fields().size() * (1L + join.using().size()));
        values.use(join.on(), both.inside(beside), How.JOIN, Position.NONE);
        List<Word> shared = !join.natural()
                ? join.using()
                : left.visible().fields().stream()
                        .filter(field -> field.isNamed()
                                && !right.visible().named(field.key()).isEmpty())
                        .map(Output::word)
                        .toList();
        List<Output> fields = new ArrayList<>();
        var names = new NameResolver(trace);
        for (Word name : shared) {
            Output ours = names.resolve(List.of(name), alone(left, name), false);
            Output theirs = names.resolve(List.of(name), right, false);
            trace.use(ours.plus(theirs).origins(), How.JOIN, name.at());
            fields.add(
                    join.side() == Source.Side.BOTH
                            ? ours.plus(theirs)
                            : join.side() == Source.Side.RIGHT ? theirs : ours);
        }
        boolean reorders = !shared.isEmpty() && trace.grammar.has(Trait.SHARED_COLUMNS_FIRST);
        NameScope kept =
                join.side() == Source.Side.ONLY_LEFT ? left : join.side() == Source.Side.ONLY_RIGHT ? right : both;
        boolean isSemi = join.side() == Source.Side.ONLY_LEFT || join.side() == Source.Side.ONLY_RIGHT;
        if (shared.isEmpty() || (isSemi && !reorders)) {
            return kept;
        }
        List<NameScope.Binding> tables = new ArrayList<>(kept.tables());
        if (reorders) {
            tables.replaceAll(table -> {
                Stream<Output> own = shared.stream().flatMap(name -> table.relation().named(name.key()).stream());
                return new NameScope.Binding(table.name(), first(own.toList(), table.relation()));
            });
        }
        return new NameScope(tables, first(fields, kept.visible()), null, Map.of());
    }

    /** Spark takes the first of several columns that USING may mean. */
    private static NameScope alone(NameScope scope, Word name) {
        List<Output> found = scope.visible().named(name.key());
        return found.size() > 1 ? NameScope.of(found.subList(0, 1)) : scope;
    }

    /** The shared columns come first, and once. */
    private static Relation first(List<Output> shared, Relation all) {
        Set<String> keys = shared.stream().map(Output::key).collect(toSet());
        return new Relation(shared).plus(all.where(field -> !keys.contains(field.key())));
    }

    private List<Output> turned(Source.Turned turned, NameScope scope) {
        Set<String> consumed = turned.made().stream()
                .flatMap(made -> made.from().stream())
                .flatMap(Expr::names)
                .map(name -> Word.last(name.parts()).key())
                .collect(toSet());
        values.use(turned.keys(), scope, How.GROUP, Position.NONE);
        List<Output> fields = new ArrayList<>(scope.visible().fields());
        fields.removeIf(field -> consumed.contains(field.key()));
        for (Source.Made made : turned.made()) {
            Word name = made.name();
            Output.Naming naming = made.certain() ? Output.Naming.GIVEN : Output.Naming.UNKNOWN;
            Set<Provenance> origins = values.of(new Expr.Call("", made.from()), scope);
            fields.add(new Output(name.text(), name.key(), naming, origins, "", name.at()));
        }
        trace.keep(fields);
        return fields;
    }
}
