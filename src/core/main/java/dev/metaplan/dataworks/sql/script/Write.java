package dev.metaplan.dataworks.sql.script;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Positions;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.query.Resolver;
import dev.metaplan.dataworks.sql.query.Trace;
import dev.metaplan.dataworks.sql.syntax.SqlQuery;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Option;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One statement's way from its queries into tables. Not thread-safe. */
public final class Write {
    /** The id of a file or a folder that a statement writes starts with this. */
    public static final String FILE = "file:";

    private static final String GENERATED = " If a column is generated, list the others after the table's name.";

    private final ClientSession connection;
    private final Journal journal;
    private final Trace trace;
    private final Set<Stored> written = new LinkedHashSet<>();

    public Write(ClientSession connection) {
        this.connection = connection;
        this.journal = connection.journal;
        this.trace = journal.trace(connection.grammar);
    }

    public Relation resolve(SqlQuery query) {
        return resolver().resolve(query);
    }

    Resolver resolver() {
        return new Resolver(connection, trace);
    }

    /** For a result that goes to no table. */
    void read(SqlQuery query) {
        resolve(query).fields().forEach(field -> trace.use(field.origins(), How.READ, field.at()));
    }

    /** A query that is a statement of its own. Its result goes where the client prints. */
    void print(SqlQuery query) {
        if (connection.outputs().isEmpty()) {
            read(query);
        } else {
            Relation result = resolve(query);
            connection.outputs().forEach(path -> toFile(path, result));
        }
    }

    void toFile(String path, Relation values) {
        byPosition(file(path), List.of(), values, Position.NONE);
    }

    public void end(Position statement) {
        journal.end(trace, written, statement);
    }

    /** For a statement that may only take rows away. */
    void changes(Stored table) {
        written.add(table);
    }

    private void fills(Stored table) {
        if (table.layout().isView()) {
            throw new Unreadable("it writes through the view " + quote(table.label()) + " into other tables");
        }
        written.add(table);
    }

    static Stored file(String path) {
        return new Stored(
                FILE + (path.isEmpty() ? "unnamed" : SecretText.masked(path)), "a file", true, Stored.Layout.UNKNOWN);
    }

    /** The table's own spelling of a column. Empty, with a finding, if it has none. */
    public String column(Stored table, Word name) {
        List<String> names = table.layout().names();
        trace.spend(names.size());
        for (String own : names) {
            if (connection.grammar.key(own).equals(name.key())) {
                journal.mentions().use(name.at(), table.id(), own);
                return own;
            }
        }
        Supplier<Stream<Option>> options = () -> table.layout().columns().stream()
                .map(column -> name.option(column.name(), Option.Sort.COLUMN, column.type(), connection.grammar));
        journal.mentions().offer(name.text(), options);
        if (table.layout().isKnown() && !name.isVariable()) {
            trace.missing(name, quote(table.label()) + " has no column ", names);
        }
        return "";
    }

    /** A value for a column that the table lacks may be meant for any. */
    void assign(Stored table, Word name, Output value) {
        String column = column(table, name);
        fills(table);
        journal.write(table, column, value);
    }

    /** With no columns, their number is not known. */
    public void byPosition(Stored table, List<String> columns, Relation values, Position at) {
        fills(table);
        int given = values.fields().size();
        trace.spend(100L + columns.size());
        if (columns.isEmpty()) {
            values.fields().forEach(value -> journal.write(table, "", value));
            return;
        } else if (values.isOpen()
                ? values.fields().stream().filter(value -> !value.isMany()).count() > columns.size()
                : given != columns.size()) {
            boolean mayBeGenerated =
                    table.declared() && given < columns.size() && connection.grammar.has(Trait.KEY_MODELS);
            String number = values.isOpen() ? "more than " + count(columns.size(), "column") : count(given, "column");
            journal.report(
                    Rule.COLUMN_COUNT,
                    given > columns.size() ? values.fields().get(columns.size()).at() : at,
                    "This gives " + number + ", but " + quote(table.label()) + " takes " + columns.size() + " here",
                    difference(columns, values.fields()) + (mayBeGenerated ? GENERATED : ""));
        }
        values.branches().forEach(branch -> Positions.checkOrder(branch, columns, quote(table.label()), trace));
        // Each SELECT of a union has the place of its own expression.
        for (List<Output> branch : values.branches()) {
            List<Output> placed = new Relation(branch).spreadOver(columns.size());
            for (int i = 0; i < placed.size(); i++) {
                journal.write(table, columns.get(i), placed.get(i));
            }
        }
    }

    private static String difference(List<String> columns, List<Output> values) {
        List<String> given = values.stream().map(Output::name).toList();
        List<String> odd = values.size() < columns.size() ? onlyIn(columns, given) : onlyIn(given, columns);
        if (odd.size() != Math.abs(values.size() - columns.size()) || odd.contains("")) {
            return "Give one value for each column, in the table's order.";
        }
        String names = Wording.some(odd.stream().map(Wording::quote).toList(), 5);
        return values.size() < columns.size()
                ? "No value is named " + names + "."
                : "The table has no column " + names + ".";
    }

    private static List<String> onlyIn(List<String> names, List<String> others) {
        Set<String> known =
                others.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(toSet());
        return names.stream()
                .filter(name -> !known.contains(name.toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** A value that has no column of its name goes to that of its place, if the two have as many. */
    void byName(Stored table, Relation values) {
        written.add(table);
        List<String> columns = table.layout().names();
        Map<String, String> byKey =
                columns.stream().collect(toMap(connection.grammar::key, name -> name, (first, second) -> first));
        for (int i = 0; i < values.fields().size(); i++) {
            Output value = values.fields().get(i);
            String ofItsPlace = columns.size() == values.fields().size() ? columns.get(i) : "";
            journal.write(table, value.isMany() ? "" : byKey.getOrDefault(value.key(), ofItsPlace), value);
        }
    }
}
