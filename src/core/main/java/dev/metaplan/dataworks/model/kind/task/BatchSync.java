package dev.metaplan.dataworks.model.kind.task;

import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.datasource.DataSources;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.script.ClientSession;
import dev.metaplan.dataworks.sql.script.Journal;
import dev.metaplan.dataworks.sql.script.Script;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.sql.script.Write;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Expr;
import dev.metaplan.dataworks.sql.syntax.Source;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a batch sync task: one reader and one writer, whose columns are paired by position. */
record BatchSync(
        Placement placement, Journal journal, Map<String, String> parameters, Map<String, Edge.Target> targets) {
    /** What each use of an end takes of the task's effort. */
    private static final int STEPS_OF_A_TABLE = 200;

    private static final int STEPS_OF_A_VALUE = 5;
    private static final DatabaseName NOWHERE = new DatabaseName("", "?");
    private static final String CONSTANT = "value";
    private static final Set<String> WITH_ALL_COLUMNS = Set.of("*", "`*`", "\"*\"");

    /** Empty, with a finding, if the file is not one JSON value. What the parser saw is not repeated, as it may be a password. */
    static Optional<Node> document(SourceFile file, Journal journal) {
        ParsedFile parsed = ParsedFile.of(file);
        if (parsed.findings().isEmpty() && parsed.documents().size() == 1) {
            return Optional.of(parsed.documents().get(0));
        }
        journal.unread(
                parsed.findings().stream().map(Finding::at).findFirst().orElse(Position.startOf(file.path())),
                "This file is not read: it is not one JSON value in UTF-8, with each key once",
                "Mend the JSON. A parameter needs quotes around it.",
                file.text(),
                false);
        return Optional.empty();
    }

    void read(SourceFile file) {
        document(file, journal).ifPresent(job -> {
            List<List<SyncEnd>> pairs = SyncEnd.pairsIn(job, parameters);
            if (pairs.isEmpty()
                    || pairs.stream().flatMap(List::stream).map(SyncEnd::type).anyMatch(String::isEmpty)) {
                journal.unread(
                        Position.startOf(file.path()),
                        "This file is not read: it is no batch sync with one reader and one writer",
                        "Leave it out of the pattern under 'tasks'.",
                        file.text(),
                        false);
            } else {
                pairs.forEach(pair -> copy(pair.get(0), pair.get(1)));
            }
        });
    }

    private void copy(SyncEnd reader, SyncEnd writer) {
        Stream.of(reader, writer).forEach(end -> end.digest(journal));
        Stream.of(reader, writer)
                .flatMap(end -> end.all("datasource").stream())
                .forEach(name -> DataSources.mention(name, placement.estate, journal.mentions()));
        Stream.of(reader, writer).forEach(end -> run(end, "preSql"));
        List<Node> queries = reader.all("querySql");
        List<Node> written = writer.tables();
        for (Node source : queries.isEmpty() ? reader.tables() : queries) {
            ClientSession from = connection(reader);
            try {
                journal.attempt(() -> {
                    var write = new Write(from);
                    Relation values = queries.isEmpty()
                            ? select(reader, source, from, write)
                            : write.resolve(parse(reader.filled(source), source, from, in -> in.queries.read()));
                    written.forEach(table -> write(writer, table, values, write));
                    write.end(source.at());
                });
            } catch (Unreadable.PastLimit e) {
                journal.pastLimit(source.at(), e);
                return;
            } catch (Unreadable e) {
                journal.unread(
                        e.atOr(source.at()),
                        "This is not read: " + String.valueOf(e.getMessage()).replaceFirst("^line \\d+", "it"),
                        Script.HINT,
                        source.text().replaceAll("\\s+", " "),
                        false);
            }
        }
        Stream.of(reader, writer).forEach(end -> run(end, "postSql"));
    }

    /** The SQL that an end runs before or after the copy. In it, {@code @table} is each of the end's tables. */
    private void run(SyncEnd end, String key) {
        for (Node sql : end.all(key)) {
            String text = end.filled(sql);
            var script = new Script(connection(end), parameters);
            for (Node table : text.contains("@table") ? end.tables() : List.<Node>of(Scalar.ABSENT)) {
                if (!script.run(text.replace("@table", end.filled(table)), sql.at(), any -> sql.at())) {
                    return;
                }
            }
        }
    }

    private void checkPartitions(SyncEnd end, Stored table, ClientSession connection) {
        var write = new Write(connection);
        end.partitionColumns().stream()
                .filter(any -> !table.layout().partitions().isEmpty())
                .forEach(column -> write.column(table, Word.of(column.text(), connection.grammar, column.at())));
    }

    /** A name with no database is looked for in each Database of the end. */
    private ClientSession connection(SyncEnd end) {
        journal.spend(STEPS_OF_A_TABLE
                + STEPS_OF_A_VALUE * (long) (end.columns().size() + end.tables().size()));
        Grammar grammar = end.grammar();
        List<Address> databases = end.databases(placement.estate);
        return new ClientSession(
                grammar, NOWHERE, false, names -> find(end, names.get(0), databases, grammar), journal);
    }

    private Stored find(SyncEnd end, TableName name, List<Address> databases, Grammar grammar) {
        String schema = name.database().name().equals(NOWHERE.name())
                ? ""
                : name.database().name();
        List<Address> candidates = databases.stream()
                .filter(database -> schema.isEmpty() || database.name().equalsIgnoreCase(schema))
                .map(database -> Address.of(Catalog.TABLE, database.path(), name.name()))
                .collect(toCollection(ArrayList::new));
        if (!schema.isEmpty() && !databases.isEmpty()) {
            candidates.add(Address.of(Catalog.TABLE, databases.get(0).scope(), schema, name.name()));
        }
        var target = new Edge.Target(end.dataSource(), end.type(), schema, name.name());
        String endPoint = Asset.leaf(target.dataSource(), target.name()).holder();
        Stored table = candidates.isEmpty()
                ? new Stored(endPoint, target.name(), true, Stored.Layout.UNKNOWN)
                : placement.find(candidates, grammar);
        targets.put(table.id(), target);
        return table;
    }

    /** The tokens of a text inside JSON all have the place of that text. */
    private static <T> T parse(String text, Node source, ClientSession connection, Function<Cursor, T> reading) {
        var in = new Cursor(Tokens.of(text, connection.grammar, source.at()));
        T read = reading.apply(in);
        in.tokens.accept(";");
        in.tokens.expectEnd();
        return read;
    }

    private static List<Word> path(SyncEnd end, Node table, ClientSession connection) {
        String name = end.filled(table);
        return end.hasTables() && name.matches("[^\\s\\[\\]:-]+")
                ? parse(name, table, connection, Cursor::table)
                : List.of(Word.of(name.isEmpty() ? end.type() : name, connection.grammar, table.at()));
    }

    private Relation select(SyncEnd reader, Node table, ClientSession from, Write write) {
        List<Word> path = path(reader, table, from);
        Stored.Layout layout = from.table(path).layout();
        checkPartitions(reader, from.table(path), from);
        List<SqlQuery.Item> items = new ArrayList<>();
        Node all = Scalar.of("*").withSpan(table.span());
        for (Node column : reader.columns().isEmpty() ? List.of(all) : reader.columns()) {
            String text = reader.filled(column);
            Word name = Word.of(SyncEnd.nameOf(column), from.grammar, column.at());
            if (WITH_ALL_COLUMNS.contains(text)) {
                Stream<Word> leftOut =
                        reader.leftOut(layout).stream().map(key -> Word.of(key, from.grammar, column.at()));
                items.add(SqlQuery.Item.star(leftOut.toList(), column.at()));
            } else if (!layout.isKnown() || column instanceof Mapping) {
                // Without the table's columns, any value may come from any of them. One text may hold several.
                int count = reader.isDatabase() && text.contains(",")
                        ? Tokens.of(text, from.grammar).items().size()
                        : 1;
                var item = new SqlQuery.Item(byNumber(column, layout, from), List.of(name), column.at());
                items.addAll(Collections.nCopies(count, item));
            } else if (reader.isDatabase() || text.startsWith("'")) {
                items.addAll(parse(text, column, from, in -> in.list(in.queries::item)));
            } else {
                items.add(SqlQuery.Item.column(name));
            }
        }
        List<Expr> where = reader.all("where").stream()
                .filter(condition -> layout.isKnown() && !condition.text().isBlank())
                .map(condition -> parse(reader.filled(condition), condition, from, BatchSync::condition))
                .toList();
        return write.resolve(SqlQuery.of(items, List.of(new Source.Table(path))).with(SqlQuery.Purpose.WHERE, where));
    }

    /** It is put at the end of a query, so an order or a limit may follow it. */
    private static Expr condition(Cursor in) {
        Expr condition = in.expressions.read();
        in.queries.sorting();
        return condition;
    }

    /** A file's column is given by its place or its name, or is a constant. */
    private static Expr byNumber(Node column, Stored.Layout layout, ClientSession from) {
        if (column.get(CONSTANT).isKnown() || column.text().startsWith("'")) {
            return Expr.Constant.OTHER;
        }
        String index = column.text("index");
        String name = !layout.isKnown()
                ? "any"
                : index.matches("\\d{1,5}")
                                && Integer.parseInt(index) < layout.columns().size()
                        ? layout.names().get(Integer.parseInt(index))
                        : SyncEnd.nameOf(column);
        return new Expr.Name(List.of(Word.of(name, from.grammar, column.at())), false);
    }

    private void write(SyncEnd writer, Node name, Relation values, Write write) {
        ClientSession to = connection(writer);
        Stored table = to.table(path(writer, name, to));
        checkPartitions(writer, table, to);
        List<Node> listed = writer.pairsByPosition() ? writer.columns() : List.of();
        List<String> columns = new ArrayList<>();
        if (listed.stream().anyMatch(column -> WITH_ALL_COLUMNS.contains(column.text()))) {
            columns.addAll(table.layout().names());
            columns.removeAll(writer.leftOut(table.layout()));
        } else if (table.layout().isKnown()) {
            var checking = new Write(to);
            for (Node column : listed) {
                String spelt =
                        column.text().matches("\\w+") ? to.grammar.folded(column.text()) : SyncEnd.nameOf(column);
                columns.add(checking.column(table, Word.of(spelt, to.grammar, column.at())));
            }
        } else if (writer.hasTables() || listed.size() == values.fields().size()) {
            // Writers of files, queues and indexes take more or fewer values than they list.
            listed.forEach(column -> columns.add(SyncEnd.nameOf(column)));
            // An end point has the columns that its writer lists.
            if (table.declared() && !table.id().startsWith(Catalog.TABLE + "/") && !columns.contains("")) {
                table = new Stored(table.id(), table.label(), true, Stored.Layout.named(columns));
            }
        }
        Node blamed = writer.parameter().get("column").or(name);
        write.byPosition(table, columns, values, blamed.at());
    }
}
