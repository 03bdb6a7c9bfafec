package dev.metaplan.dataworks.model.kind.job.preview;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.flow.Intake;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.MappingSpec;
import dev.metaplan.dataworks.model.spec.SelectorSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.UserRegex;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The selection rules of one table mapping. The vendor leaves their meaning open; this assumes that a regular
 * expression matches the whole name, that Exclude wins, and that a level with no Include takes everything.
 */
final class Selection implements Intake.Filter {

    private static final Estate.Grouping BY_NAME = new Estate.Grouping(Catalog.DATABASE, Selection::namesOf);
    private static final Pattern ONE_CHOICE = Pattern.compile("([\\w-]*)\\((?:\\?:)?([^()]*)\\)([\\w-]*)");
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_-]+");

    private record Selector(String level, boolean includes, Node source, Optional<UserRegex> regex) {
        String expression() {
            return source.text();
        }

        boolean matches(String name, Findings findings) {
            return regex.isPresent()
                    ? regex.get().matches(name, findings)
                    : expression().equals(name);
        }

        boolean matchesInAnyCase(String name, Findings findings) {
            String lower = name.toLowerCase(Locale.ROOT);
            return expression().equalsIgnoreCase(name)
                    || matches(name, findings)
                    || (!lower.equals(name) && matches(lower, findings))
                    || matches(name.toUpperCase(Locale.ROOT), findings);
        }

        /** What it may match, one by one: the choices of a|b or t_(a|b), or else itself. */
        List<String> choices() {
            String text = expression().replaceAll("^\\^|\\$$", "");
            Matcher group = ONE_CHOICE.matcher(text);
            if (regex.isEmpty() || text.contains("[") || (text.contains("(") && !group.matches())) {
                return List.of(expression());
            }
            return group.matches()
                    ? Stream.of(group.group(2).split("\\|", -1))
                            .map(choice -> group.group(1) + choice + group.group(3))
                            .toList()
                    : List.of(text.split("\\|", -1));
        }

        boolean isName(String choice) {
            return regex.isEmpty() || PLAIN.matcher(choice).matches();
        }
    }

    private final List<Selector> selectors;
    private final Findings findings;

    private Selection(List<Selector> selectors, Findings findings) {
        this.selectors = selectors;
        this.findings = findings;
    }

    /** Empty if a rule has a mistake, which is reported elsewhere. */
    static Optional<Selection> of(MappingSpec mapping, Findings findings) {
        List<Selector> selectors = new ArrayList<>();
        for (SelectorSpec rule : mapping.selectors()) {
            boolean isRegex = rule.isRegex();
            Optional<UserRegex> regex =
                    isRegex ? UserRegex.compile(rule.expression(), new Findings()) : Optional.empty();
            if (regex.isPresent() != isRegex
                    || !Stream.of(rule.objectType(), rule.action(), rule.expressionType(), rule.expression())
                            .allMatch(Node::isKnown)) {
                return Optional.empty();
            }
            selectors.add(new Selector(rule.objectType().text(), rule.includes(), rule.expression(), regex));
        }
        return selectors.isEmpty() ? Optional.empty() : Optional.of(new Selection(selectors, findings));
    }

    /** Empty when too little is declared to tell. */
    Optional<List<Resource>> tables(String source, Estate estate) {
        List<Resource> searched = databases(source, estate);
        List<Resource> tables = new ArrayList<>();
        for (Resource database : searched) {
            for (Resource table : candidates(database, estate)) {
                if (takes("Table", table.address().name())) {
                    tables.add(table);
                }
            }
        }
        boolean unread = selectors.stream()
                .flatMap(selector -> selector.regex().stream())
                .anyMatch(UserRegex::isExhausted);
        boolean doubtful = anyLacksTables(searched, estate)
                || (tables.isEmpty() && selectors.stream().anyMatch(selector -> mayMatchUnread(selector, estate)));
        return unread || !takes("Datasource", source) || (tables.isEmpty() && doubtful)
                ? Optional.empty()
                : Optional.of(tables);
    }

    private static boolean anyLacksTables(List<Resource> databases, Estate estate) {
        return databases.stream()
                .anyMatch(database -> Catalog.tablesOf(database, estate).isEmpty());
    }

    /** Reports each table selector that matches nothing, in a mapping where others do. */
    void checkEach(String source, Estate estate) {
        List<Selector> ofTables = selectors.stream()
                .filter(selector -> selector.level().equals("Table"))
                .toList();
        if (ofTables.stream().allMatch(Selector::includes) && ofTables.size() < 2) {
            return;
        }
        List<Resource> picked = databases(source, estate);
        Predicate<Selector> findsNoDatabase = selector -> estate.where(Catalog.BY_DATA_SOURCE, source).stream()
                .noneMatch(database -> selector.matches(database.address().name(), findings));
        boolean undeclared =
                anyLacksTables(picked, estate) || included("Database").stream().anyMatch(findsNoDatabase);
        List<String> names = picked.stream()
                .flatMap(database -> Catalog.tablesOf(database, estate).stream())
                .map(table -> table.address().name())
                .toList();
        for (Selector selector : undeclared ? List.<Selector>of() : ofTables) {
            // Excluding what nobody declares, such as tmp_.*, is usual, so only a likely misspelling is reported.
            String typed = selector.expression();
            if (names.stream().noneMatch(name -> selector.matches(name, findings))
                    && !mayMatchUnread(selector, estate)
                    && (selector.includes()
                            || (selector.regex().isEmpty()
                                    && Wording.nearest(typed, names).isPresent()))) {
                findings.add(
                        Rule.SELECTS_NOTHING,
                        selector.source().at(),
                        quote(typed) + " matches none of the declared tables",
                        Wording.suggest(typed, names, "Check it, or declare the tables that it means."));
            }
        }
    }

    /** The keys under which a mapping finds a Database: each data source with each name that it may be selected by. */
    static List<String> namesOf(Resource database) {
        List<String> names = Stream.concat(Stream.of(database.address().name()), parentOf(database).stream())
                .distinct()
                .toList();
        return dataSourcesOf(database).stream()
                .flatMap(source -> names.stream().map(name -> source + "/" + name))
                .toList();
    }

    static List<String> dataSourcesOf(Resource database) {
        return new DatabaseSpec(database.spec()).dataSource().texts();
    }

    /** The database of a Database whose id says that it is a schema. */
    private static Optional<String> parentOf(Resource database) {
        String[] id = new DatabaseSpec(database.spec()).id().text().split(":", -1);
        return id[0].endsWith("-schema") && id.length == 5 ? Optional.of(id[3]) : Optional.empty();
    }

    /**
     * A Database stands for a database or for a schema. Its id says which. With no id, it is a schema if one of its instance is
     * named like the selected schema, and the schema is otherwise not checked.
     */
    private List<Resource> databases(String source, Estate estate) {
        boolean bySchema = restricts("Schema");
        // One data source may have thousands of databases, so those that are named are looked up.
        List<Resource> candidates = onlyNames("Database")
                .filter(any -> !bySchema || onlyNames("Schema").isPresent())
                .map(names -> Stream.concat(names.stream(), onlyNames("Schema").orElse(List.of()).stream())
                        .flatMap(name -> estate.where(BY_NAME, source + "/" + name).stream())
                        .distinct()
                        .toList())
                .orElseGet(() -> estate.where(Catalog.BY_DATA_SOURCE, source));
        List<Resource> picked = candidates.stream()
                .filter(database -> picks(database, bySchema))
                .toList();
        Predicate<Resource> asSchema =
                database -> takes("Schema", database.address().name());
        if (picked.isEmpty() && bySchema) {
            // A schema that comes from a script does not know its database.
            return candidates.stream()
                    .filter(database -> database.spec().get(Keys.ID).isAbsent() && asSchema.test(database))
                    .toList();
        }
        Set<String> ofSchemas = picked.stream()
                .filter(asSchema)
                .map(database -> database.address().scope())
                .collect(toSet());
        return picked.stream()
                .filter(asSchema.or(
                        database -> !ofSchemas.contains(database.address().scope())))
                .toList();
    }

    private boolean picks(Resource database, boolean bySchema) {
        String name = database.address().name();
        Optional<String> parent = parentOf(database);
        if (parent.isPresent()) {
            return takes("Schema", name)
                    && (takes("Database", parent.get()) || (restricts("Database") && takes("Database", name)));
        }
        String instance = database.address().segment(1);
        return takes("Database", name) || (bySchema && takes("Schema", name) && takes("Database", instance));
    }

    /** The name of the database that a selected table is in, also where its Database stands for a schema. */
    String databaseOf(Resource table, Estate estate) {
        String name = table.address().segment(2);
        return estate.find(Catalog.databaseOf(table.address()))
                .flatMap(Selection::parentOf)
                .or(() -> restricts("Schema") && !takes("Database", name) ? onlyDatabase() : Optional.empty())
                .orElse(name);
    }

    private Optional<String> onlyDatabase() {
        return onlyNames("Database").filter(names -> names.size() == 1).map(names -> names.get(0));
    }

    /** A database, schema or table that it takes for certain, and of which no table is declared. */
    Optional<String> undeclared(String source, Estate estate) {
        List<Resource> databases = databases(source, estate);
        Set<String> names = new HashSet<>();
        Set<String> parents = new HashSet<>();
        for (Resource database : databases) {
            if (Catalog.tablesOf(database, estate).isEmpty()) {
                return Optional.of(database.address().name());
            }
            names.add(database.address().name());
            parents.add(parentOf(database).orElse(database.address().segment(1)));
        }
        Predicate<String> isDatabase = name -> names.contains(name) || parents.contains(name);
        Predicate<String> isTable = name -> databases.stream()
                .anyMatch(database -> tableOf(database, name, estate).isPresent());
        // A level that no Database stands for is not checked, unless it has several names.
        return Stream.of(
                        spelled("Database")
                                .filter(isDatabase.negate())
                                .filter(any -> spelled("Database").count() > 1
                                        || !restricts("Schema")
                                        || names.stream().anyMatch(name -> takes("Database", name))),
                        spelled("Schema")
                                .filter(name -> !names.contains(name)
                                        && names.stream().anyMatch(other -> takes("Schema", other))),
                        spelled("Table").filter(isTable.negate()))
                .flatMap(missing -> missing)
                .findFirst();
    }

    /** The names that a level spells out and takes. */
    private Stream<String> spelled(String level) {
        return included(level).stream()
                .flatMap(selector -> selector.choices().stream().filter(selector::isName))
                .filter(name -> takes(level, name));
    }

    @Override
    public Optional<List<String>> onlyNames(String level) {
        List<Selector> included = included(level);
        Set<String> names = new LinkedHashSet<>();
        for (Selector selector : included) {
            List<String> choices = selector.choices();
            if (!choices.stream().allMatch(selector::isName)) {
                return Optional.empty();
            }
            names.addAll(choices);
        }
        return included.isEmpty() ? Optional.empty() : Optional.of(List.copyOf(names));
    }

    @Override
    public boolean restricts(String level) {
        return !included(level).isEmpty();
    }

    @Override
    public boolean mayTake(String level, String name) {
        boolean restricted = false;
        boolean included = false;
        for (Selector selector : selectors) {
            if (name.isEmpty() || !selector.level().equals(level)) {
                continue;
            }
            if (selector.includes()) {
                restricted = true;
                included = included || selector.matchesInAnyCase(name, findings);
            } else if (selector.matches(name, findings)) {
                return false;
            }
        }
        return included || !restricted;
    }

    private List<Selector> included(String level) {
        return selectors.stream()
                .filter(selector -> selector.level().equals(level) && selector.includes())
                .toList();
    }

    private static boolean mayMatchUnread(Selector selector, Estate estate) {
        return estate.mayDeclare(selector.regex().isPresent() ? "" : selector.expression());
    }

    private List<Resource> candidates(Resource database, Estate estate) {
        List<Selector> included = included("Table");
        if (included.isEmpty()
                || included.stream().anyMatch(selector -> selector.regex().isPresent())) {
            return Catalog.tablesOf(database, estate);
        }
        return included.stream()
                .map(Selector::expression)
                .distinct()
                .flatMap(name -> tableOf(database, name, estate).stream())
                .toList();
    }

    private static Optional<Resource> tableOf(Resource database, String name, Estate estate) {
        return estate.find(Address.of(Catalog.TABLE, database.address().path(), name));
    }

    private boolean takes(String level, String name) {
        boolean restricted = false;
        boolean included = false;
        for (int i = 0; i < selectors.size(); i++) {
            Selector selector = selectors.get(i);
            if (selector.level().equals(level)) {
                boolean matches = selector.matches(name, findings);
                if (matches && !selector.includes()) {
                    return false;
                }
                restricted |= selector.includes();
                included |= matches;
            }
        }
        return included || !restricted;
    }
}
