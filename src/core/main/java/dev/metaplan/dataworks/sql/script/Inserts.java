package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.QueryReader;
import dev.metaplan.dataworks.sql.syntax.Source;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Runs INSERT and REPLACE, and the statements that copy rows to a file. */
record Inserts(Cursor in, ClientSession connection, QueryReader.Definitions with) {
    private static final Phrases OPTIONS = new Phrases("low_priority, delayed, high_priority, ignore, into, overwrite");
    private static final Phrases TO_A_FILE = new Phrases("directory, local directory");

    /** A partition column, with its value if it is static. */
    private record Partition(Word name, List<SqlQuery.Item> value) {
        boolean isStatic() {
            return !value.isEmpty();
        }
    }

    /** The sources are those of a FROM that stands before several inserts. It gives what the statement returns. */
    SqlQuery insert(List<Source> from) {
        Tokens tokens = in.tokens;
        Token first = tokens.take();
        tokens.acceptAll(OPTIONS);
        var write = new Write(connection);
        if (tokens.accept(TO_A_FILE)
                || (in.grammar.has(Trait.KEY_MODELS)
                        && tokens.sees("files", "(")
                        && tokens.peek(3).is("="))) {
            String path = tokens.sees(Sort.STRING) ? tokens.take().text() : pathAmongProperties();
            tokens.before(() -> in.seesQuery(0));
            write.toFile(path, write.resolve(query(from)));
            write.end(first.at());
            return SqlQuery.NOTHING;
        }
        tokens.accept("table");
        List<Word> path = in.table();
        Word alias = tokens.accept("as") ? in.word() : Word.last(path);
        List<Word> listed = in.columns();
        List<Partition> partitions = partitions();
        if (tokens.accept("with", "label")) {
            tokens.take();
        }
        listed = listed.isEmpty() ? in.columns() : listed;
        boolean byName = options();
        Position at = tokens.from(first);
        var assignments = new Assignments(in, connection, with, write);
        Stored table = connection.table(path);
        if (tokens.accept("set")) {
            assignments.run(any -> table, assignments.read(), List.of(new Source.Table(path)), List.of());
            assignments.onConflict(table, path, alias, SqlQuery.NOTHING, new Relation(List.of()), List.of());
        } else if (!tokens.accept("default", "values")) {
            SqlQuery query = query(from);
            Relation values = write.resolve(query);
            List<String> columns = columns(write, table, listed, partitions, values);
            if (byName) {
                write.byName(table, values);
            } else if (!values.fields().isEmpty()) {
                write.byPosition(table, columns, values, at);
            }
            assignments.onConflict(table, path, alias, query, values, columns);
        }
        for (Partition partition : partitions) {
            if (partition.isStatic()) {
                Relation value = write.resolve(SqlQuery.of(partition.value(), List.of()));
                write.assign(table, partition.name(), value.fields().get(0));
            }
        }
        SqlQuery returned =
                assignments.returning(List.of(new Source.Aliased(new Source.Table(path), alias, List.of())));
        write.end(at);
        return returned;
    }

    /** As in {@code FILES('path' = 's3://bucket/a')}. */
    private String pathAmongProperties() {
        List<Tokens> properties = in.tokens.accept("files") ? in.tokens.list() : List.of();
        return properties.stream()
                .filter(property -> property.peek().text().equals("path"))
                .map(property -> property.peek(2).text())
                .findFirst()
                .orElse("");
    }

    private SqlQuery query(List<Source> from) {
        return in.queries.within(with, from.isEmpty() ? in.queries.read() : in.queries.combined(from));
    }

    /** Says whether the values go by name. */
    private boolean options() {
        Tokens tokens = in.tokens;
        tokens.accept("if", "not", "exists");
        if (tokens.accept("overriding")) {
            tokens.seek("value");
        }
        if (tokens.sees("[") || tokens.accept("properties")) {
            tokens.skip();
        }
        if (tokens.accept("replace", "where")) {
            in.expressions.read();
        }
        return tokens.accept("by", "name");
    }

    /** Other engines name parts of the storage there, and no columns. */
    private List<Partition> partitions() {
        if (in.tokens.accept("partition") || in.tokens.accept("temporary", "partition")) {
            if (in.grammar.has(Trait.PARTITION_COLUMNS)) {
                return in.enclosed(() -> in.list(this::partition));
            }
            in.tokens.skip();
        }
        return List.of();
    }

    private Partition partition() {
        Word name = in.word();
        Token start = in.tokens.peek(1);
        if (!in.tokens.accept("=", "=") && !in.tokens.accept("=")) {
            return new Partition(name, List.of());
        }
        return new Partition(name, List.of(new SqlQuery.Item(in.expressions.read(), in.tokens.from(start))));
    }

    /** Those that take the values, in order. Dynamic partitions take the last ones. */
    private List<String> columns(
            Write write, Stored table, List<Word> listed, List<Partition> clause, Relation values) {
        if (listed.stream().anyMatch(Word::isVariable)
                || clause.stream().map(Partition::name).anyMatch(Word::isVariable)) {
            return List.of();
        }
        List<String> fixed = new ArrayList<>();
        List<String> dynamic = new ArrayList<>();
        for (Partition partition : clause) {
            (partition.isStatic() ? fixed : dynamic).add(write.column(table, partition.name()));
        }
        if (!listed.isEmpty()) {
            Set<String> keys = listed.stream().map(Word::key).collect(toSet());
            Stream<Word> unlisted = clause.stream()
                    .filter(partition -> !partition.isStatic()
                            && !keys.contains(partition.name().key()))
                    .map(Partition::name);
            return Stream.concat(listed.stream(), unlisted)
                    .map(name -> write.column(table, name))
                    .toList();
        } else if (!table.layout().isKnown()) {
            return List.of();
        }
        List<String> columns = new ArrayList<>(table.layout().names());
        columns.removeAll(fixed);
        if (in.grammar.has(Trait.PROJECTS)) {
            columns.removeAll(dynamic);
            columns.addAll(dynamic);
        }
        int given = values.isOpen() ? columns.size() : values.fields().size();
        if (given < columns.size() - table.layout().partitions().size() && in.grammar.has(Trait.PROJECTS)) {
            // The engine can fill in when a row arrived.
            columns.remove("_partitiontime");
        } else if (given < columns.size() && in.grammar.has(Trait.KEY_MODELS)) {
            // StarRocks takes no value for a generated column, and Doris takes DEFAULT.
            Set<String> generated = connection.generatedIn(table);
            columns.removeIf(column -> generated.contains(in.grammar.key(column)));
        }
        // MaxCompute can compute a partition itself, and PostgreSQL fills the last columns with their defaults.
        boolean mayLack = in.grammar.has(Trait.POSTGRES_KEYS)
                || (in.grammar.has(Trait.PROJECTS)
                        && clause.isEmpty()
                        && given == columns.size() - table.layout().partitions().size());
        return mayLack && given < columns.size() ? columns.subList(0, given) : columns;
    }

    /** PostgreSQL's COPY, MaxCompute's UNLOAD and Hive's EXPORT. What they bring in from a file comes from no table. */
    void export() {
        Tokens tokens = in.tokens;
        Token first = tokens.take();
        if (!tokens.accept("from")) {
            tokens.accept("table");
        }
        SqlQuery query;
        if (tokens.sees("(")) {
            query = in.enclosed(in.queries::read);
        } else {
            List<Word> path = in.table();
            if (tokens.accept("partition")) {
                tokens.skip();
            }
            List<SqlQuery.Item> items =
                    in.columns().stream().map(SqlQuery.Item::column).toList();
            query = items.isEmpty() ? SqlQuery.allOf(path) : SqlQuery.of(items, List.of(new Source.Table(path)));
        }
        var write = new Write(connection);
        if (tokens.sees("from")) {
            write.read(query);
        } else if (tokens.sees("to", "stdout")) {
            write.print(query);
        } else {
            String path = tokens.rest().stream()
                    .dropWhile(token -> !token.is("to") && !token.is("into"))
                    // The command of a PROGRAM may hold a password.
                    .takeWhile(token -> !token.is("program"))
                    .filter(token -> token.sort() == Sort.STRING)
                    .map(Token::text)
                    .findFirst()
                    .orElse("");
            write.toFile(path, write.resolve(query));
        }
        tokens.skipRest();
        write.end(first.at());
    }
}
