package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.QueryReader;
import dev.metaplan.dataworks.sql.syntax.Source;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.SqlQuery.Item;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs what sets columns by name: UPDATE, MERGE, the upserts, and DELETE, which sets none. Each is resolved as a SELECT of its values. */
record Assignments(Cursor in, ClientSession connection, QueryReader.Definitions with, Write write) {
    private static final Phrases OPTIONS = new Phrases("low_priority, quick, ignore");

    record Assignment(List<Word> column, Item value) {}

    /** A table that a statement may change, under the name that the statement has for it. */
    private record Target(Word name, List<Word> path) {}

    /** One for each column, also of {@code (a, b) = (SELECT ...)}. */
    List<Assignment> read() {
        Tokens tokens = in.tokens;
        List<Assignment> all = new ArrayList<>();
        do {
            List<List<Word>> columns = in.oneOrList(in::path);
            while (tokens.sees("[")) {
                tokens.skip();
            }
            tokens.accept(":");
            tokens.expect("=");
            Token first = tokens.peek();
            Expr row = in.expressions.read();
            for (int i = 0; i < columns.size(); i++) {
                all.add(new Assignment(columns.get(i), new Item(part(row, i, columns.size()), tokens.from(first))));
            }
        } while (tokens.accept(","));
        return all;
    }

    private Relation select(List<Item> items, List<Source> from, List<Expr> where) {
        return write.resolve(in.queries.within(with, SqlQuery.of(items, from).with(SqlQuery.Purpose.WHERE, where)));
    }

    void run(Function<List<Word>, Stored> tableOf, List<Assignment> assignments, List<Source> from, List<Expr> where) {
        // With an alias, each gives one column.
        List<Item> items = assignments.stream()
                .map(Assignment::value)
                .map(item -> new Item(item.value(), List.of(Word.of("", in.grammar, item.at())), item.at()))
                .toList();
        List<Output> values = select(items, from, where).spreadOver(items.size());
        for (int i = 0; i < values.size(); i++) {
            List<Word> name = assignments.get(i).column();
            Stored table = tableOf.apply(name);
            // What follows a column is a field of its struct.
            Word column =
                    name.stream().filter(part -> has(table, part)).findFirst().orElse(Word.last(name));
            write.assign(table, has(table, Word.last(name)) ? Word.last(name) : column, values.get(i));
        }
    }

    private boolean has(Stored table, Word column) {
        return table.layout().names().stream()
                .anyMatch(name -> in.grammar.key(name).equals(column.key()));
    }

    /** One value of a row. */
    private static Expr part(Expr row, int index, int count) {
        if (count > 1 && row instanceof Expr.Call call && call.arguments().size() == count) {
            return call.arguments().get(index);
        }
        if (count > 1
                && row instanceof Expr.Subquery inner
                && inner.query() instanceof SqlQuery.Select select
                && select.items().size() == count) {
            List<Item> one = List.of(select.items().get(index));
            return new Expr.Subquery(new SqlQuery.Select(one, select.from(), select.clauses(), select.windows()), true);
        }
        return row;
    }

    private List<Expr> conditions() {
        List<Expr> where = in.tokens.accept("where") ? List.of(in.expressions.read()) : List.of();
        return Lists.concat(where, in.queries.sorting());
    }

    /** Reads and checks RETURNING, and gives it as a query. */
    SqlQuery returning(List<Source> from) {
        if (!in.tokens.accept("returning")) {
            return SqlQuery.NOTHING;
        }
        SqlQuery returned = SqlQuery.of(in.list(in.queries::item), from);
        write.read(in.queries.within(with, returned));
        return returned;
    }

    private SqlQuery end(List<Source> from, Token first) {
        SqlQuery returned = returning(from);
        write.end(first.at());
        return returned;
    }

    private static Stream<Target> targets(Source source) {
        if (source instanceof Source.Table table) {
            return Stream.of(new Target(Word.last(table.path()), table.path()));
        }
        if (source instanceof Source.Aliased aliased && aliased.source() instanceof Source.Table table) {
            return Stream.of(new Target(aliased.alias(), table.path()));
        }
        return source instanceof Source.Joined joined
                ? Stream.concat(
                        targets(joined.first()), joined.joins().stream().flatMap(join -> targets(join.source())))
                : Stream.empty();
    }

    private List<Target> changeable(List<Source> sources) {
        Set<String> queries =
                with.named().stream().map(named -> named.name().key()).collect(toSet());
        List<Target> targets = sources.stream()
                .flatMap(Assignments::targets)
                .filter(target -> target.path().size() > 1
                        || !queries.contains(target.path().get(0).key()))
                .toList();
        if (targets.isEmpty()) {
            throw new Unreadable("it names no table to change");
        }
        return targets;
    }

    /** MySQL can change any table of a join. The first is meant unless another fits. */
    private Stored choose(List<Target> targets, Predicate<Target> fits) {
        Target chosen = targets.stream().filter(fits).findFirst().orElse(targets.get(0));
        return connection.table(chosen.path());
    }

    private boolean holds(Target target, List<Word> column) {
        return column.size() > 1
                ? target.name().key().equals(column.get(column.size() - 2).key())
                : has(connection.table(target.path()), column.get(0));
    }

    SqlQuery update() {
        Tokens tokens = in.tokens;
        Token first = tokens.take();
        tokens.acceptAll(OPTIONS);
        List<Source> from = new ArrayList<>(in.sources.list());
        List<Target> targets = changeable(from);
        tokens.expect("set");
        List<Assignment> assignments = read();
        from.addAll(tokens.accept("from") ? in.sources.list() : List.of());
        run(column -> choose(targets, target -> holds(target, column)), assignments, from, conditions());
        return end(from, first);
    }

    SqlQuery delete() {
        Tokens tokens = in.tokens;
        Token first = tokens.take();
        tokens.acceptAll(OPTIONS);
        List<List<Word>> named = tokens.sees("from") ? List.of() : in.list(this::starred);
        List<Source> from = new ArrayList<>(
                tokens.accept("from")
                        ? in.sources.list()
                        : named.stream().map(Source.Table::new).toList());
        if (tokens.accept("using")) {
            // In MySQL the tables before USING are those to change, and come again after it.
            named = from.stream()
                    .flatMap(Assignments::targets)
                    .map(target -> List.of(target.name()))
                    .toList();
            if (in.grammar.has(Trait.VERSIONED_COMMENTS)) {
                from.clear();
            }
            from.addAll(in.sources.list());
        }
        List<Target> targets = changeable(from);
        for (List<Word> name : named.isEmpty() ? List.of(List.of(targets.get(0).name())) : named) {
            write.changes(choose(
                    targets,
                    target -> target.name().key().equals(Word.last(name).key())));
        }
        select(List.of(), from, conditions());
        return end(from, first);
    }

    private List<Word> starred() {
        List<Word> name = in.path();
        in.tokens.accept(".", "*");
        return name;
    }

    SqlQuery merge() {
        Tokens tokens = in.tokens;
        Token first = tokens.take();
        tokens.accept("into");
        Source target = in.sources.primary();
        Stored table = choose(changeable(List.of(target)), any -> true);
        tokens.expect("using");
        Source source = in.sources.joined();
        tokens.expect("on");
        write.changes(table);
        var joined = new Source.Joined(target, List.of(Source.Join.of(source, in.expressions.read())));
        select(List.of(), List.of(joined), List.of());
        while (tokens.accept("when")) {
            boolean matched = !tokens.accept("not");
            tokens.expect("matched");
            tokens.accept("by", "target");
            List<Source> from = tokens.accept("by", "source")
                    ? List.of(target)
                    : matched ? List.of(target, source) : List.of(source);
            List<Expr> where = tokens.accept("and") ? List.of(in.expressions.read()) : List.of();
            tokens.expect("then");
            action(table, source, from, where);
        }
        return end(List.of(target, source), first);
    }

    private void action(Stored table, Source source, List<Source> from, List<Expr> where) {
        Tokens tokens = in.tokens;
        Token first = tokens.peek();
        if (tokens.accept("update", "set", "*") || tokens.accept("insert", "*")) {
            select(List.of(), from, where);
            Relation all = select(List.of(Item.star(List.of(), tokens.from(first))), List.of(source), List.of());
            write.byName(
                    table, all.where(field -> !table.layout().isKnown() || field.isMany() || has(table, field.word())));
        } else if (tokens.accept("update", "set")) {
            run(any -> table, read(), from, where);
        } else if (!tokens.sees("insert", "default") && tokens.accept("insert")) {
            List<Word> listed = in.columns();
            tokens.expect("values");
            Relation values = select(in.enclosed(() -> in.list(in.queries::item)), from, where);
            List<String> columns = listed.isEmpty()
                    ? table.layout().names()
                    : listed.stream().map(name -> write.column(table, name)).toList();
            // The vendor does not say whether MaxCompute takes values for the partitions here.
            int lacking = listed.isEmpty() ? columns.size() - values.fields().size() : 0;
            boolean mayLack = lacking > 0
                    && (in.grammar.has(Trait.POSTGRES_KEYS)
                            || lacking == table.layout().partitions().size());
            List<String> filled = mayLack ? columns.subList(0, values.fields().size()) : columns;
            write.byPosition(table, filled, values, tokens.from(first));
        } else if (tokens.accept("delete")
                || tokens.accept("do", "nothing")
                || tokens.accept("insert", "default", "values")) {
            select(List.of(), from, where);
        } else {
            throw tokens.unexpected("UPDATE, INSERT or DELETE");
        }
    }

    /** ON DUPLICATE KEY UPDATE and ON CONFLICT, which can name the row that was to be inserted. */
    void onConflict(Stored table, List<Word> path, Word alias, SqlQuery query, Relation values, List<String> columns) {
        Tokens tokens = in.tokens;
        boolean mysql = tokens.accept("on", "duplicate", "key", "update");
        if (!mysql && !tokens.accept("on", "conflict")) {
            return;
        }
        if (!mysql) {
            for (Tokens key : tokens.optionalList()) {
                if (key.rest().size() == 1) {
                    write.column(table, new Cursor(key).word());
                }
            }
            tokens.seek("do");
            if (tokens.accept("nothing")) {
                return;
            }
            tokens.expect("update");
            tokens.expect("set");
        }
        List<Assignment> assignments = read();
        List<Expr> where = conditions();
        Map<String, Set<Provenance>> offered = new HashMap<>();
        List<Output> placed = values.spreadOver(columns.size());
        for (int i = 0; i < placed.size(); i++) {
            offered.put(in.grammar.key(columns.get(i)), placed.get(i).origins());
        }
        Relation row = table.relation(in.grammar, alias.at())
                .map(field ->
                        field.from(field.isMany() ? values.origins() : offered.getOrDefault(field.key(), Set.of())));
        Relation old = table.relation(in.grammar, Word.at(path));
        for (Assignment assignment : assignments) {
            Output value = write.resolver().upserted(assignment.value(), where, alias, old, row, query);
            write.assign(table, Word.last(assignment.column()), value);
        }
    }
}
