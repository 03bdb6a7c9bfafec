package dev.metaplan.dataworks.sql.query;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Resolves the queries of one statement. A WITH query is resolved once, however often it is read. Not thread-safe. */
public final class Resolver {
    final TableLookup catalog;
    private final Trace trace;
    private final ValueResolver values;
    private final FromResolver sources;
    private final Deque<Map<String, Relation>> definitions = new ArrayDeque<>();
    private final Set<Relation> readDefinitions = Collections.newSetFromMap(new IdentityHashMap<>());

    public Resolver(TableLookup catalog, Trace trace) {
        this.catalog = catalog;
        this.trace = trace;
        this.values = new ValueResolver(this, trace, false, new HashSet<>());
        this.sources = new FromResolver(this, values, trace);
    }

    public Relation resolve(SqlQuery query) {
        return resolve(query, NameScope.NONE, true);
    }

    /**
     * The new value of a row that an INSERT ran into.
     *
     * @param offered the row that was to be inserted, which goes by the name EXCLUDED
     * @param query what gave that row. MySQL can also name its tables, or an alias of its row
     */
    public Output upserted(
            SqlQuery.Item value, List<Expr> where, Word alias, Relation old, Relation offered, SqlQuery query) {
        if (query instanceof SqlQuery.With with) {
            return within(with, NameScope.NONE, () -> upserted(value, where, alias, old, offered, with.body()));
        }
        NameScope others = NameScope.NONE;
        if (trace.grammar.has(Trait.MYSQL_KEYS)) {
            others = query instanceof SqlQuery.Select select && !select.from().isEmpty()
                    ? sources.resolve(select.from(), NameScope.NONE)
                    : NameScope.of(List.of(Output.many(offered.origins(), value.at())));
        }
        NameScope scope = NameScope.of(List.of(alias), old)
                .plus(NameScope.of(List.of(Word.of("excluded", trace.grammar, value.at())), offered), old)
                .inside(others);
        values.use(where, scope, How.FILTER, value.at());
        return values.field(value.value(), scope, value.at());
    }

    /** A query under EXISTS selects nothing. */
    Relation resolve(SqlQuery query, NameScope outer, boolean selects) {
        if (query instanceof SqlQuery.Select select) {
            return new SelectResolver(values, trace, select)
                    .resolve(sources.resolve(select.from(), outer).withWindows(select.windows()), selects);
        } else if (query instanceof SqlQuery.Combined combined) {
            return combine(combined.branches(), outer);
        } else if (query instanceof SqlQuery.Ordered ordered) {
            Relation result = resolve(ordered.query(), outer, selects);
            // Hive takes these keys from the last SELECT, and others from the result.
            boolean quiet = trace.grammar.has(Trait.WIDE_ITEMS) || !(ordered.query() instanceof SqlQuery.Combined);
            (quiet ? values.quietly() : values)
                    .use(ordered.keys(), NameScope.of(result.fields()).inside(outer), How.SORT, Position.NONE);
            return result;
        }
        var with = (SqlQuery.With) query;
        return within(with, outer, () -> resolve(with.body(), outer, selects));
    }

    private <T> T within(SqlQuery.With with, NameScope outer, Supplier<T> body) {
        Map<String, Relation> own = new HashMap<>();
        definitions.push(own);
        with.named().forEach(named -> define(named, with.recursive(), own, outer));
        T result = body.get();
        definitions.pop();
        return result;
    }

    /** One whose result another query reads, so that the names of its first SELECT say what belongs where. */
    Relation nested(SqlQuery query, NameScope outer) {
        Relation result = resolve(query, outer, true);
        List<String> names = result.fields().stream()
                .map(field -> field.isNamed() ? field.name() : "")
                .toList();
        result.branches().stream()
                .skip(1)
                .forEach(branch -> Positions.checkOrder(branch, names, "the first SELECT", trace));
        return new Relation(result.fields());
    }

    Relation table(List<Word> path) {
        for (Map<String, Relation> level : path.size() == 1 ? definitions : List.<Map<String, Relation>>of()) {
            Relation defined = level.get(path.get(0).key());
            if (defined != null) {
                readDefinitions.add(defined);
                // Each reading has fields of its own, so that two aliases of it are told apart.
                return defined.map(field -> field.placed(Word.at(path)));
            }
        }
        ColumnMentions.offerQueries(path.get(0), definitions, trace);
        return catalog.read(path);
    }

    /** A recursive one starts as its first SELECT, and is resolved again until no column gains a source. */
    private void define(SqlQuery.Named named, boolean recursive, Map<String, Relation> own, NameScope outer) {
        SqlQuery query = named.query() instanceof SqlQuery.Ordered ordered ? ordered.query() : named.query();
        SqlQuery start = recursive && query instanceof SqlQuery.Combined combined
                ? combined.branches().get(0).query()
                : named.query();
        Relation known = nested(start, outer).renamed(named.columns());
        own.put(named.name().key(), known);
        for (boolean growing = recursive && query instanceof SqlQuery.Combined; growing; ) {
            Relation next = nested(named.query(), outer).renamed(named.columns());
            growing = readDefinitions.contains(known) && size(next) > size(known);
            known = next;
            own.put(named.name().key(), known);
        }
    }

    private static int size(Relation relation) {
        return relation.fields().stream()
                .mapToInt(field -> field.origins().size())
                .sum();
    }

    private Relation combine(List<SqlQuery.Branch> branches, NameScope outer) {
        List<Relation> results = branches.stream()
                .map(branch -> resolve(branch.query(), outer, true))
                .toList();
        Relation first = results.get(0);
        int width = results.stream()
                .filter(result -> !result.isOpen())
                .findFirst()
                .map(result -> result.fields().size())
                .orElse(-1);
        List<Output> fields = new ArrayList<>(
                width < 0 ? List.of(Output.many(first.origins(), branches.get(0).at())) : first.spreadOver(width));
        List<Set<Provenance>> origins = fields.stream()
                .<Set<Provenance>>map(field -> new LinkedHashSet<>())
                .toList();
        List<List<Output>> rows = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            SqlQuery.Branch branch = branches.get(i);
            Relation result = branch.byName() ? byName(results.get(i), fields) : results.get(i);
            if (!result.isOpen() && result.fields().size() != width) {
                trace.findings.add(
                        Rule.COLUMN_COUNT,
                        branch.at(),
                        "This gives " + count(result.fields().size(), "column")
                                + ", but the one that it is combined with gives " + width,
                        "Give both the same columns, in the same order.");
            } else if (!branch.subtracts()) {
                rows.addAll(result.branches());
            }
            List<Output> placed =
                    width < 0 ? List.of(Output.many(result.origins(), branch.at())) : result.spreadOver(width);
            for (int place = 0; place < placed.size(); place++) {
                Output field = placed.get(place);
                trace.spend(field.origins().size());
                if (branch.subtracts()) {
                    trace.use(field.origins(), How.FILTER, field.at());
                } else {
                    origins.get(place).addAll(field.origins());
                    fields.set(place, fields.get(place).typedLike(field));
                }
            }
        }
        List<Output> combined = IntStream.range(0, fields.size())
                .mapToObj(place -> fields.get(place).from(origins.get(place)))
                .toList();
        trace.keep(combined);
        return new Relation(combined, rows);
    }

    private static Relation byName(Relation result, List<Output> order) {
        return new Relation(order)
                .map(field ->
                        field.from(result.isOpen() ? result.origins() : Relation.originsOf(result.named(field.key()))));
    }
}
