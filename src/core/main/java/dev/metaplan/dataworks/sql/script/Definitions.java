package dev.metaplan.dataworks.sql.script;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.ddl.Creates;
import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.schema.SqlDefinition;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the statements that create, change or drop a table or a view. */
record Definitions(Cursor in, ClientSession connection) {
    private static final Phrases AFTER_THE_QUERY = new Phrases("""
        with data, with no data, with check option, with local check option, with cascaded check option, with no schema binding, lifecycle, distributed""");
    private static final Phrases CHANGES_OF_COLUMNS = new Phrases("add, drop, change, replace columns, rename, modify");
    private static final Phrases NOT_COLUMNS = new Phrases("""
        partition, partitions, if exists partition, if not exists partition, index, key, constraint, primary key, unique, foreign key, rollup""");

    /** CREATE, and Spark's CACHE TABLE. False for what makes no table. */
    boolean create() {
        Tokens tokens = in.tokens;
        boolean cached = tokens.take().is("cache");
        Tokens modifiers = Creates.modifiers(tokens);
        boolean temporary = cached || modifiers.has("temp") || modifiers.has("temporary");
        boolean view = Creates.acceptView(tokens);
        if (!view && !tokens.accept("table")) {
            return false;
        }
        boolean mayExist = tokens.accept("if", "not", "exists");
        List<Word> path = in.table();
        Tokens options = tokens.copy();
        var made = new Made(connection, path, temporary, mayExist, view);
        String location = "";
        try {
            while (!tokens.atEnd() && !seesQuery()) {
                if (tokens.sees("location") && tokens.peek(1).sort() == Sort.STRING) {
                    location = tokens.peek(1).text();
                }
                tokens.skip();
            }
            if (!tokens.atEnd()) {
                fromQuery(made, tokens.since(options));
            } else if (view && !options.sees("like")) {
                throw options.unexpected("AS and a query");
            } else if (options.accept("partition", "of")) {
                // What goes into a partition is in its table.
                List<Word> parent = new Cursor(options).table();
                made.with(connection.table(parent).layout());
                move(path, parent);
            } else if (!cached) {
                generate(made.with(listed(new Cursor(options.copy()))), options);
            }
        } catch (Unreadable e) {
            // The table exists all the same, so its uses are no further mistakes.
            made.with(Stored.Layout.UNKNOWN);
            throw e;
        }
        if (modifiers.has("external") && !location.isEmpty()) {
            connection.locate(path, location);
        }
        return true;
    }

    private boolean seesQuery() {
        Tokens tokens = in.tokens;
        if (tokens.sees("with")) {
            return tokens.peek(2).is("as");
        } else if (tokens.sees("as")) {
            return in.seesQuery(1) || tokens.peek(1).is("begin");
        }
        return (tokens.sees("select") || tokens.sees("("))
                && in.seesQuery(0)
                && !tokens.peek(1).is("from")
                && !tokens.peek(1).is("values");
    }

    /** A table that is being created. */
    record Made(ClientSession connection, List<Word> path, boolean temporary, boolean mayExist, boolean view) {

        Stored with(Stored.Layout layout) {
            Stored table = connection.create(path, layout.asView(view), temporary, mayExist);
            List<String> ours = keys(layout);
            List<String> declared = keys(table.layout());
            boolean named = layout.columns().stream()
                    .allMatch(column -> column.otherName().isEmpty());
            if (table.declared() && named && layout.isKnown() && table.layout().isKnown() && !ours.equals(declared)) {
                String difference = Stored.Layout.difference(declared, ours, "it adds", "it lacks", 5);
                connection.journal.report(
                        Rule.STALE_TABLE,
                        Word.at(path),
                        "This creates " + quote(table.label()) + " with other columns than are declared: "
                                + (difference.isEmpty() ? "they are in another order" : difference),
                        "Bring the two into line. Until then, the declaration decides.");
            }
            return table;
        }

        void from(Relation result, List<String> partitions, Write write) {
            Grammar grammar = connection.grammar;
            Stored.Layout layout = Stored.Layout.of(result, partitions, grammar);
            List<Output> values = new ArrayList<>(result.fields());
            for (int i = 0; i < values.size() && layout.isKnown(); i++) {
                Word name = Word.of(values.get(i).storedName(i, grammar), grammar, Position.NONE);
                values.set(i, values.get(i).named(name));
            }
            write.byName(with(layout), new Relation(values));
        }

        private List<String> keys(Stored.Layout layout) {
            return layout.names().stream().map(connection.grammar::key).toList();
        }
    }

    /** A generated column gets the values of the columns that its expression names. */
    private void generate(Stored table, Tokens definition) {
        for (Tokens item : definition.optionalList()) {
            Token name = item.peek();
            if (item.seek("as")) {
                Relation row = table.relation(in.grammar, name.at());
                connection.journal.spend(row.fields().size());
                Set<Provenance> origins = Provenance.transformed(namedIn(item, row));
                for (Output column : row.named(in.grammar.key(name.text()))) {
                    connection.journal.write(table, column.name(), Output.many(origins, name.at()));
                }
            }
        }
    }

    /** The sources of the columns that an expression names. */
    private Set<Provenance> namedIn(Tokens expression, Relation row) {
        return Relation.originsOf(expression.rest().stream()
                .filter(token -> token.sort() != Sort.STRING)
                .flatMap(token -> row.named(in.grammar.key(token.text())).stream())
                .toList());
    }

    private Stored.Layout listed(Cursor rest) {
        Tokens tokens = rest.tokens;
        if (tokens.accept("like") || tokens.accept("(", "like")) {
            Stored.Layout like = connection.table(rest.table()).layout();
            return tokens.sees(",") ? Stored.Layout.UNKNOWN : like;
        }
        Set<String> generated = tokens.copy().optionalList().stream()
                .filter(item -> item.has("as"))
                .map(item -> item.peek().text())
                .collect(toSet());
        SqlDefinition table = tokens.sees("(") && !tokens.has("inherits")
                ? Creates.definition(tokens).orElse(null)
                : null;
        if (table == null || table.columns().stream().anyMatch(column -> Variables.areIn(column.name()))) {
            return Stored.Layout.UNKNOWN;
        }
        Stream<Stored.Column> columns = table.columns().stream()
                .map(column -> new Stored.Column(
                        column.name(), column.type(), Optional.empty(), generated.contains(column.name())));
        return Stored.Layout.of(columns.toList(), table.partitionKeys(), in.grammar);
    }

    private void fromQuery(Made made, Tokens options) {
        Tokens tokens = in.tokens;
        var head = new Cursor(options.copy());
        // MySQL adds the query's columns to the listed ones, and MaxCompute's views may list parameters.
        boolean adds = !made.view() && in.grammar.has(Trait.VERSIONED_COMMENTS) && options.sees("(");
        if (options.sees("(") && options.peek(1).keyword().startsWith("@")) {
            head.tokens.skip();
            if (head.tokens.accept("returns")) {
                head.tokens.seek("table");
            }
        }
        List<Word> names = adds ? List.of() : head.columns();
        List<Tokens> partitions = head.tokens.seek("partitioned", "by") ? head.tokens.list() : List.of();
        tokens.accept("as");
        Token first = tokens.peek();
        var write = new Write(connection);
        Relation result = write.resolve(in.queries.read()).renamed(names);
        if (tokens.sees(AFTER_THE_QUERY)) {
            tokens.skipRest();
        }
        tokens.expectEnd();
        List<Output> fields = new ArrayList<>();
        for (Tokens item : adds ? options.list() : List.<Tokens>of()) {
            if (!item.sees(NOT_COLUMNS)) {
                addIfNew(new Cursor(item).word(), Set.of(), result, fields);
            }
        }
        fields.addAll(result.fields());
        List<String> keys = new ArrayList<>();
        for (Tokens partition : partitions) {
            // MaxCompute can compute one, as in trunc_time(paid, 'day') AS ds. Spark's bucket(8, id) is no column.
            Set<Provenance> origins = namedIn(partition, result);
            if (!partition.peek(1).is("(") || partition.seek("as")) {
                Word name = new Cursor(partition).word();
                addIfNew(name, origins, result, fields);
                keys.add(name.text());
            }
        }
        made.from(new Relation(fields), keys, write);
        write.end(first.at());
    }

    private static void addIfNew(Word name, Set<Provenance> origins, Relation result, List<Output> fields) {
        if (result.named(name.key()).isEmpty()) {
            fields.add(Output.many(origins, name.at()).named(name));
        }
    }

    /** MaxCompute's CLONE TABLE. */
    void cloneTable() {
        in.tokens.accept("clone", "table");
        List<Word> source = in.table();
        if (!in.tokens.seek("to")) {
            throw in.tokens.unexpected("TO");
        }
        copy(source, in.table());
    }

    private void copy(List<Word> source, List<Word> target) {
        Stored.Layout layout = connection.table(source).layout();
        var write = new Write(connection);
        Stored table = new Made(connection, target, false, true, layout.isView()).with(layout);
        write.byName(table, connection.read(source));
        write.end(Word.at(target));
    }

    /** The changes that move rows from one table to another, and those of columns. */
    void alter() {
        Tokens tokens = in.tokens;
        tokens.take();
        tokens.accept("materialized");
        if (!tokens.accept("table") && !tokens.accept("view")) {
            return;
        }
        tokens.accept("if", "exists");
        tokens.accept("only");
        List<Word> path = in.table();
        if (tokens.accept("rename", "to")
                || tokens.accept("rename", "as")
                || (tokens.rest().size() == 2 && tokens.accept("rename"))) {
            rename(path, in.table());
        } else if (tokens.sees("as") && in.seesQuery(1)) {
            fromQuery(new Made(connection, path, false, false, true), new Tokens(List.of(), in.grammar));
        } else if (tokens.accept("swap", "with")
                || ((tokens.sees("exchange") || tokens.sees("replace", "with")) && tokens.seek("with", "table"))) {
            List<Word> other = in.table();
            move(other, path);
            move(path, other);
        } else if (tokens.accept("attach", "partition")) {
            move(in.table(), path);
        } else if (tokens.items().stream()
                .anyMatch(change -> change.accept(CHANGES_OF_COLUMNS) && !change.sees(NOT_COLUMNS))) {
            connection.forgetColumns(path);
        }
    }

    private void move(List<Word> source, List<Word> target) {
        var write = new Write(connection);
        write.byName(connection.table(target), connection.read(source));
        write.end(Word.at(target));
    }

    /** MySQL's RENAME TABLE. */
    void renameAll() {
        in.tokens.accept("rename", "table");
        do {
            List<Word> source = in.table();
            in.tokens.expect("to");
            rename(source, in.table());
        } while (in.tokens.accept(","));
    }

    /** PostgreSQL keeps a table in its schema. */
    private void rename(List<Word> source, List<Word> name) {
        boolean stays = name.size() == 1 && !in.grammar.has(Trait.VERSIONED_COMMENTS);
        copy(source, stays ? Lists.concat(source.subList(0, source.size() - 1), name) : name);
        connection.drop(source);
    }

    void drop() {
        Tokens tokens = in.tokens;
        tokens.take();
        Creates.modifiers(tokens);
        if (tokens.accept("table") || tokens.accept("view")) {
            tokens.accept("if", "exists");
            in.list(in::table).forEach(connection::drop);
        }
    }
}
