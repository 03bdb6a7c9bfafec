package dev.metaplan.dataworks.sql.ddl;

import dev.metaplan.dataworks.sql.query.Effort;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.query.Resolver;
import dev.metaplan.dataworks.sql.query.TableLookup;
import dev.metaplan.dataworks.sql.query.Trace;
import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a new table or view the columns of its query. A column has a type if it is a copy or a cast. */
final class Selects implements TableLookup {
    private static final Phrases AFTER_THE_QUERY = new Phrases("with, lifecycle, distributed");

    private final ServerState session;
    private final Grammar grammar;
    private final List<Table> sources = new ArrayList<>();

    private Selects(ServerState session) {
        this.session = session;
        this.grammar = session.grammar;
    }

    /** False, with no column added, if the scripts do not tell the names of all. The given ones come first. */
    static boolean read(Tokens query, List<Word> names, ServerState session, Table table) {
        var selects = new Selects(session);
        var findings = new Findings();
        try {
            var in = new Cursor(query);
            var resolver = new Resolver(selects, new Trace(session.grammar, function -> false, findings, new Effort()));
            List<Output> values =
                    resolver.resolve(in.queries.read()).renamed(names).fields();
            if (!(query.atEnd() || query.sees(AFTER_THE_QUERY))
                    || findings.list().stream().anyMatch(finding -> finding.severity() == Severity.ERROR)
                    || !values.stream().allMatch(selects::hasName)) {
                return false;
            }
            var columns = new ColumnList(session.grammar);
            IntStream.range(0, values.size()).forEach(place -> columns.add(selects.column(values.get(place), place)));
            columns.all().forEach(table.columns::add);
        } catch (Unreadable e) {
            return false;
        }
        table.derived = true;
        selects.sources.forEach(source -> {
            table.derivesFrom(source);
            if (table.state == Table.State.VIEW) {
                source.views.add(table);
            }
        });
        return !table.columns.all().isEmpty();
    }

    @Override
    public Relation read(List<Word> path) {
        Table source = session.find(path.stream().map(Word::text).toList(), true)
                .map(found -> found.parent == null ? found : found.parent)
                .filter(Table::hasColumns)
                .orElse(null);
        if (source == null) {
            return new Relation(List.of(Output.many(Set.of(), Word.at(path))));
        }
        sources.add(source);
        String id = Integer.toString(sources.size() - 1);
        Stream<Output> fields = source.columns.all().stream()
                .map(column -> new Output(
                        column.name,
                        grammar.key(column.name),
                        Output.Naming.STORED,
                        Set.of(new Provenance(id, column.name)),
                        copiedType(column.type),
                        Word.at(path)));
        return new Relation(fields.toList());
    }

    private String copiedType(String type) {
        return switch (grammar.has(Trait.POSTGRES_KEYS) ? type.toLowerCase(Locale.ROOT) : "") {
            case "smallserial", "serial2" -> "smallint";
            case "serial", "serial4" -> "integer";
            case "bigserial", "serial8" -> "bigint";
            default -> type;
        };
    }

    /** MySQL and Spark name an expression after its text, as they have rewritten it. */
    private boolean hasName(Output value) {
        return value.isNamed()
                || (value.naming() == Output.Naming.DERIVED
                        && (grammar.has(Trait.POSTGRES_KEYS)
                                ? !value.name().isEmpty()
                                : grammar.has(Trait.ONE_VERB)
                                        && grammar.has(Trait.HIVE_NAMES)
                                        && !grammar.has(Trait.CATALOGS)));
    }

    /** MySQL keeps a name as the query spells it, copies a comment, and picks the type of a cast itself. */
    private Column column(Output value, int place) {
        Column copied = value.origins().stream()
                .filter(origin -> value.origins().size() == 1 && origin.how() == How.IDENTITY)
                .map(origin ->
                        sources.get(Integer.parseInt(origin.table())).columns.get(origin.column()))
                .findFirst()
                .orElse(new Column("", "", ""));
        String name = value.storedName(place, grammar);
        boolean mysql = grammar.has(Trait.MYSQL_KEYS);
        boolean isCast =
                value.origins().isEmpty() || value.origins().stream().anyMatch(origin -> origin.how() != How.IDENTITY);
        return new Column(
                !mysql && grammar.key(copied.name).equals(grammar.key(name)) ? copied.name : name,
                mysql && isCast ? "" : value.type(),
                grammar.has(Trait.VERSIONED_COMMENTS) ? copied.comment : "");
    }
}
