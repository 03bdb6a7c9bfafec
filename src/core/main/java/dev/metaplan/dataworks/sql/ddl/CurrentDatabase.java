package dev.metaplan.dataworks.sql.ddl;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Casing;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.sql.token.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Which database a name means at a point of a script. */
public final class CurrentDatabase {

    private static final String DEFAULT_SCHEMA = "default";

    private static final Phrases SEARCH_PATH =
            new Phrases("set search_path, set local search_path, set session search_path, set schema");
    private static final Phrases SCHEMA_SWITCH = new Phrases("set odps . namespace . schema =");
    private static final Phrases SCHEMA_CHOICE = new Phrases("use schema, set odps . default . schema =");

    private final Grammar grammar;
    private final DatabaseName defaults;
    private final Consumer<String> notes;
    /** The first spelling of each database, where case does not tell two apart. */
    private final Map<String, String> spellings = new HashMap<>();

    private final Set<String> noted = new HashSet<>();
    private String instance;
    private List<String> path = List.of();
    private boolean projectHasSchemas;
    private String schema = "";

    public CurrentDatabase(Grammar grammar, DatabaseName defaults, Consumer<String> notes) {
        this.grammar = grammar;
        this.defaults = defaults;
        this.notes = notes;
        this.instance = defaults.instance();
    }

    /** Reads PostgreSQL's search path, without the schemas that are not the script's own. */
    public static List<String> schemas(Tokens path) {
        return path.items().stream()
                .filter(item -> !item.sees("default"))
                .map(Tokens::name)
                .filter(name -> !name.matches("|\\$user|pg_catalog|pg_temp"))
                .toList();
    }

    /** Each script starts in the default database. */
    void reset() {
        instance = defaults.instance();
        path = List.of();
        projectHasSchemas = false;
        schema = "";
        noted.clear();
    }

    public void useInstance(String name) {
        instance = part(name, defaults.instance());
        path = List.of();
    }

    /** The first takes new tables. With none, the default does. */
    public void use(List<String> databases) {
        path = databases.stream().map(name -> part(name, defaults.name())).toList();
    }

    /** Whether MaxCompute reads {@code a.b} as a schema and a table. */
    public void useSchemas(boolean on) {
        projectHasSchemas = on;
    }

    public void useSchema(String name) {
        schema = name;
    }

    /** Runs USE, or a SET that says where tables are. False for any other statement. */
    public boolean run(Tokens statement) {
        if (grammar.has(Trait.POSTGRES_KEYS) && statement.accept(SEARCH_PATH)) {
            if (!statement.accept("to")) {
                statement.accept("=");
            }
            use(schemas(statement));
        } else if (grammar.has(Trait.PROJECTS) && statement.accept(SCHEMA_SWITCH)) {
            useSchemas(statement.sees("true"));
        } else if (grammar.has(Trait.PROJECTS) && statement.rest().size() > 2 && statement.accept(SCHEMA_CHOICE)) {
            schema = statement.name();
        } else if (statement.accept("use")) {
            if (statement.rest().size() > 1 && !statement.accept("database")) {
                statement.accept("schema");
            }
            List<String> parts = statement.path();
            use(List.of(parts.get(grammar.has(Trait.PROJECTS) ? 0 : parts.size() - 1)));
            statement.expectEnd();
        } else {
            return false;
        }
        return true;
    }

    boolean isDefault() {
        return path.isEmpty();
    }

    public DatabaseName current() {
        return inProject(project(), schema);
    }

    private String project() {
        return path.isEmpty() ? defaults.name() : path.get(0);
    }

    /** A MaxCompute schema is a Database with its project as the instance, but the default one is the project itself. */
    private DatabaseName inProject(String project, String named) {
        return named.isEmpty() || named.equalsIgnoreCase(DEFAULT_SCHEMA)
                ? new DatabaseName(instance, project)
                : new DatabaseName(project, part(named, DEFAULT_SCHEMA));
    }

    String instance(String name) {
        return part(name, defaults.instance());
    }

    /** Takes the parts that stand before a table's name. */
    public DatabaseName database(List<String> parts) {
        if (parts.isEmpty()) {
            return current();
        }
        String last = parts.get(parts.size() - 1);
        if (grammar.has(Trait.PROJECTS) && (parts.size() > 1 || projectHasSchemas)) {
            return inProject(parts.size() > 1 ? part(parts.get(0), defaults.name()) : project(), last);
        } else if (grammar.hasSchemas()) {
            return new DatabaseName(
                    parts.size() > 1 ? instance(parts.get(parts.size() - 2)) : instance,
                    last.isEmpty() ? current().name() : part(last, defaults.name()));
        }
        return new DatabaseName(instance, part(grammar.has(Trait.CATALOGS) ? last : parts.get(0), defaults.name()));
    }

    /** Where a new table goes. */
    TableName name(List<String> written) {
        List<String> parts = split(written);
        return new TableName(database(parts.subList(0, parts.size() - 1)), checked(parts.get(parts.size() - 1)));
    }

    /** Says which part of a new table's name has no place in its address. */
    void noteLostPart(List<String> parts) {
        boolean catalog = grammar.has(Trait.CATALOGS);
        if (parts.size() > 2
                && !grammar.hasSchemas()
                && !grammar.has(Trait.PROJECTS)
                && (catalog || !parts.get(1).equalsIgnoreCase("default"))) {
            notes.accept("Left out the " + (catalog ? "catalog " : "schema ") + quote(parts.get(catalog ? 0 : 1))
                    + " of " + quote(parts.get(2)) + ": declared databases have none.");
        }
    }

    /** Where an existing table may be. Scripts write one table both with and without {@code public} or {@code dbo}. */
    public List<TableName> candidates(List<String> written) {
        TableName first = name(written);
        if (grammar.has(Trait.PROJECTS)) {
            // The starting place may itself be a schema, and a crawler may have named the default one.
            DatabaseName database = first.database();
            DatabaseName other = database.instance().equals(instance)
                    ? new DatabaseName(database.name(), DEFAULT_SCHEMA)
                    : new DatabaseName(written.size() > 2 ? database.instance() : instance, database.name());
            return List.of(first, new TableName(other, first.name()));
        }
        List<String> databases = new ArrayList<>(List.of(first.database().name()));
        String usual = grammar.usualSchema();
        if (split(written).size() == 1) {
            databases.addAll(path.isEmpty() && !usual.isEmpty() ? List.of(part(usual, usual)) : path);
        } else if (first.database().name().equalsIgnoreCase(usual)) {
            databases.add(defaults.name());
        }
        return databases.stream()
                .map(database -> new TableName(new DatabaseName(first.database().instance(), database), first.name()))
                .toList();
    }

    /** Hive 2 puts one pair of backticks around the database and the table. */
    private List<String> split(List<String> parts) {
        return parts.size() == 1 && grammar.has(Trait.HIVE_NAMES) && !Variables.areIn(parts.get(0))
                ? List.of(parts.get(0).split("\\.", 2))
                : parts;
    }

    private String part(String name, String otherwise) {
        if (Variables.areIn(name)) {
            if (noted.add(name)) {
                notes.accept(
                        quote(name) + " is a variable, so " + quote(otherwise) + " from dataworks.database is used.");
            }
            return otherwise;
        } else if (grammar.casing() == Casing.MATTERS) {
            return checked(name);
        } else if (name.equalsIgnoreCase(otherwise)) {
            return otherwise;
        }
        return grammar.casing() == Casing.IGNORED
                ? spellings.computeIfAbsent(checked(name).toLowerCase(Locale.ROOT), key -> name)
                : checked(name);
    }

    private static String checked(String name) {
        if (name.isEmpty() || name.contains("/") || name.indexOf(Token.UNDECODED) >= 0) {
            throw new Unreadable("the name " + quote(name) + " cannot be part of an address");
        }
        return name;
    }
}
