package dev.metaplan.dataworks.kind.preview;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.UserRegex;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.DatabaseSpec;
import dev.metaplan.dataworks.spec.MappingSpec;
import dev.metaplan.dataworks.spec.SelectorSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The selection rules of one table mapping. The vendor leaves their meaning open; this assumes that a regular
 * expression matches the whole name, that Exclude wins, and that a level with no Include takes everything.
 */
final class Selection {
    static final Estate.Grouping BY_DATA_SOURCE = new Estate.Grouping(
            Catalog.DATABASE,
            database -> new DatabaseSpec(database.spec()).dataSource().texts());

    private record Selector(String level, boolean includes, Node source, Optional<UserRegex> regex) {
        String expression() {
            return source.text();
        }

        boolean matches(String name, Findings findings) {
            return regex.isPresent()
                    ? regex.get().matches(name, findings)
                    : expression().equals(name);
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
        List<Resource> picked = databases(source, estate);
        // Declared databases have no schemas. One that is named like the selected schema is taken to stand for it.
        List<Resource> bySchema = picked.stream()
                .filter(database -> takes("Schema", database.address().name()))
                .toList();
        List<Resource> searched = bySchema.isEmpty() ? picked : bySchema;
        List<Resource> tables = new ArrayList<>();
        for (Resource database : searched) {
            for (Resource table : candidates(database, estate)) {
                if (takes("Table", table.address().name())) {
                    tables.add(table);
                }
            }
        }
        boolean undeclared = searched.stream()
                .anyMatch(database ->
                        estate.within(Catalog.TABLE, database.address().path()).isEmpty());
        boolean unread = selectors.stream()
                .anyMatch(
                        selector -> selector.regex().map(UserRegex::isExhausted).orElse(false));
        boolean doubtful = undeclared
                || (tables.isEmpty() && selectors.stream().anyMatch(selector -> mayMatchUnread(selector, estate)));
        return unread || !takes("Datasource", source) || (tables.isEmpty() && doubtful)
                ? Optional.empty()
                : Optional.of(tables);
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
        boolean undeclared = picked.stream()
                        .anyMatch(database -> estate.within(
                                        Catalog.TABLE, database.address().path())
                                .isEmpty())
                || included("Database").stream()
                        .anyMatch(selector -> estate.where(BY_DATA_SOURCE, source).stream()
                                .noneMatch(database ->
                                        selector.matches(database.address().name(), findings)));
        List<String> names = picked.stream()
                .flatMap(database ->
                        estate.within(Catalog.TABLE, database.address().path()).stream())
                .map(table -> table.address().name())
                .toList();
        for (Selector selector : undeclared ? List.<Selector>of() : ofTables) {
            // Excluding what nobody declares, such as tmp_.*, is usual, so only a likely misspelling is reported.
            if (names.stream().noneMatch(name -> selector.matches(name, findings))
                    && !mayMatchUnread(selector, estate)
                    && (selector.includes()
                            || (selector.regex().isEmpty()
                                    && Wording.nearest(selector.expression(), names)
                                            .isPresent()))) {
                findings.add(
                        Rule.SELECTS_NOTHING,
                        selector.source().at(),
                        quote(selector.expression()) + " matches none of the declared tables",
                        Wording.suggest(
                                selector.expression(), names, "Check it, or declare the tables that it means."));
            }
        }
    }

    /** One data source may have thousands of databases, so one that is named exactly is looked up. */
    private List<Resource> databases(String source, Estate estate) {
        List<Selector> included = included("Database");
        Stream<Resource> candidates = included.size() == 1
                        && included.get(0).regex().isEmpty()
                ? estate.named(Catalog.DATABASE, included.get(0).expression()).stream()
                        .filter(database -> BY_DATA_SOURCE.keys().of(database).contains(source))
                : estate.where(BY_DATA_SOURCE, source).stream();
        return candidates
                .filter(database -> takes("Database", database.address().name()))
                .toList();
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
            return estate.within(Catalog.TABLE, database.address().path());
        }
        return included.stream()
                .map(Selector::expression)
                .distinct()
                .flatMap(name ->
                        estate.find(Address.of(Catalog.TABLE, database.address().path(), name)).stream())
                .toList();
    }

    boolean takes(String level, String name) {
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
