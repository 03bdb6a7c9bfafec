package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.ddl.CurrentDatabase;
import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.query.Relation;
import dev.metaplan.dataworks.sql.query.TableLookup;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.syntax.Word;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.finding.Mention;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables and variables that one run of a client sees. Not thread-safe. */
public final class ClientSession implements TableLookup {
    private static final Set<String> TEMPORARY_SCHEMAS = Set.of("global_temp", "pg_temp");
    private static final Phrases CATALOG_CHOICE = new Phrases("use catalog, set catalog, switch");

    public final Grammar grammar;
    final Journal journal;
    private final Warehouse warehouse;
    private final CurrentDatabase place;
    private final Map<String, Stored> temporaries = new HashMap<>();
    private final Map<String, Set<Provenance>> variables = new HashMap<>();
    private final Map<String, String> folders = new HashMap<>();

    /** What a CREATE here has said of a declared table, by id. */
    private final Map<String, Stored.Layout> restated = new HashMap<>();
    /** Set after a USE of a database whose name is filled in later. */
    private String unknownDatabase = "";

    /** StarRocks and Doris read other systems through catalogs. Empty in the server's own. */
    private String catalog = "";

    private List<String> outputs = List.of();

    public ClientSession(Grammar grammar, DatabaseName start, boolean schemas, Warehouse warehouse, Journal journal) {
        this.grammar = grammar;
        this.warehouse = warehouse;
        this.journal = journal;
        this.place = new CurrentDatabase(grammar, start, note -> {});
        place.useSchemas(schemas);
    }

    /** The results of queries go to these files from now on. */
    public void printTo(List<String> files) {
        outputs = files;
    }

    List<String> outputs() {
        return outputs;
    }

    /** Starts in another database, unless the name is empty. */
    public void use(String database) {
        unknownDatabase = Variables.areIn(database) ? database : "";
        if (database.matches("[\\p{L}\\p{N}_-]+")) {
            place.use(List.of(database));
        }
    }

    /** Runs USE, or a SET that says where tables are. */
    boolean moves(Tokens statement) {
        Token last = statement.rest().get(statement.rest().size() - 1);
        if (statement.rest().size() <= 3 && statement.sees(CATALOG_CHOICE)) {
            catalog = foreign(last.text());
            return true;
        }
        boolean moved = place.run(statement.copy());
        if (moved && !last.is("true") && !last.is("false")) {
            unknownDatabase = Variables.areIn(last.text()) ? last.text() : "";
        }
        return moved;
    }

    private String foreign(String name) {
        boolean own = name.matches("(?i)default_catalog|internal")
                || name.equalsIgnoreCase(place.current().instance());
        return own || !grammar.has(Trait.KEY_MODELS) ? "" : name;
    }

    /** As other tasks know it. */
    private Stored shared(List<Word> path) {
        String database = path.size() > 1 ? path.get(path.size() - 2).text() : unknownDatabase;
        String name = Word.last(path).text();
        String elsewhere = path.size() > 2 ? foreign(path.get(0).text()) : catalog;
        if (!elsewhere.isEmpty()) {
            database = elsewhere + "." + (database.isEmpty() ? place.current().name() : database);
        }
        boolean odd = path.stream()
                .anyMatch(part -> part.isVariable()
                        || part.text().isEmpty()
                        || part.text().contains("/"));
        if (odd || !elsewhere.isEmpty() || Variables.areIn(database)) {
            DatabaseName here = place.current();
            return warehouse.find(List.of(new TableName(
                    database.isEmpty() ? here : new DatabaseName(here.instance(), database.replace('/', '_')),
                    SecretText.masked(name).replace('/', '_'))));
        }
        return warehouse.find(place.candidates(path.stream().map(Word::text).toList()));
    }

    private @Nullable Stored temporary(List<Word> path) {
        return path.size() == 1 || TEMPORARY_SCHEMAS.contains(path.get(0).key()) || grammar.has(Trait.MYSQL_KEYS)
                ? temporaries.get(Word.last(path).key())
                : null;
    }

    public Stored table(List<Word> path) {
        Stored temporary = temporary(path);
        // A variable that was not set here is a parameter of a view or a function.
        Stored table = temporary != null
                ? temporary
                : path.get(0).text().startsWith("@")
                        ? journal.make(Word.dotted(path), Stored.Layout.UNKNOWN)
                        : journal.use(shared(path), Word.at(path));
        journal.mentions().use(Word.at(path), table.id(), "");
        return table;
    }

    private Stored mentioned(Stored made, String sharedId, List<Word> path) {
        journal.mentions().equate(made.id(), sharedId);
        journal.mentions()
                .add(Word.at(path), sharedId, "", made.declared() ? Mention.Role.USE : Mention.Role.DECLARATION);
        return made;
    }

    /** Where the table is declared, the declaration decides. */
    Stored create(List<Word> path, Stored.Layout layout, boolean temporary, boolean mayExist) {
        if (temporary) {
            Stored table = journal.make(Word.dotted(path), layout);
            temporaries.put(Word.last(path).key(), table);
            return mentioned(table, Word.at(path).toString(), path);
        }
        Stored found = shared(path);
        if (found.declared()) {
            restated.put(found.id(), layout);
            return mentioned(found, found.id(), path);
        }
        Stored made = journal.lasting.compute(
                found.id(), (id, old) -> old != null && mayExist ? old : journal.make(found.label(), layout));
        return mentioned(made, found.id(), path);
    }

    /** The keys of its generated columns. A declaration does not tell them. */
    Set<String> generatedIn(Stored table) {
        return restated.getOrDefault(table.id(), table.layout()).columns().stream()
                .filter(Stored.Column::generated)
                .map(column -> grammar.key(column.name()))
                .collect(toSet());
    }

    /** After a change of its columns, those of a table that no file declares are no longer known. */
    void forgetColumns(List<Word> path) {
        Stored old = table(path);
        if (!old.declared()) {
            Output all = Output.many(old.relation(grammar, Word.at(path)).origins(), Word.at(path));
            journal.write(create(path, Stored.Layout.UNKNOWN, temporary(path) != null, false), "", all);
        }
    }

    /** Notes where an external table keeps its rows. */
    void locate(List<Word> path, String folder) {
        folders.put(table(path).id(), folder);
    }

    /** The rows of an external table outlast it, as files. */
    void drop(List<Word> path) {
        Stored own = temporary(path) != null
                ? temporaries.remove(Word.last(path).key())
                : journal.lasting.remove(shared(path).id());
        if (own != null && folders.containsKey(own.id())) {
            Stored folder = Write.file(folders.get(own.id()));
            own.relation(grammar, Word.at(path)).fields().forEach(field -> journal.write(folder, "", field));
        }
    }

    Optional<Stored> tableVariable(Word name) {
        return Optional.ofNullable(temporaries.get(name.key()));
    }

    @Override
    public void set(Word variable, Set<Provenance> origins) {
        variables.computeIfAbsent(variable.key(), any -> new LinkedHashSet<>()).addAll(origins);
    }

    @Override
    public Relation read(List<Word> table) {
        return table(table).relation(grammar, Word.at(table));
    }

    @Override
    public Optional<Relation> view(List<Word> name) {
        return grammar.has(Trait.PROJECTS)
                        && (shared(name).layout().isKnown()
                                || journal.lasting.containsKey(shared(name).id()))
                ? Optional.of(read(name))
                : Optional.empty();
    }

    @Override
    public Set<Provenance> variable(Word name) {
        return variables.getOrDefault(name.key(), Set.of());
    }

    @Override
    public Set<Provenance> partitions(List<Word> path) {
        Stored table = table(path);
        return table.layout().partitions().stream()
                .limit(1)
                .map(column -> new Provenance(table.id(), column))
                .collect(toSet());
    }
}
