package dev.metaplan.dataworks.exchange.dictionary;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.home.Home;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.annotation.Annotations;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.CustomAttributeSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.finding.SpellingIndex;
import dev.metaplan.dataworks.text.finding.Wording;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one estate. Those of a declaration are worked out when they are asked for. */
public final class Dictionary {
    private static final Pattern RANGE = Pattern.compile("\\{(\\d+)\\.\\.\\d+}");

    private static final Estate.Grouping TABLES_BY_NAME =
            new Estate.Grouping(Kinds.with(Capability.HOLDS_ROWS).get(0).prefix(), Dictionary::namesOf);

    final Estate estate;

    /** The definitions of the custom attributes, by name. */
    final Map<String, CustomAttributeSpec> attributes = new TreeMap<>();

    /** The comment, and then the custom attributes. */
    final List<String> fields;

    private final Labels labels;
    private final Map<Span, List<Resource>> declarations = new LinkedHashMap<>();
    private final Map<Span, Map<Asset, DictionaryRow>> rowsByMember = new HashMap<>();
    private @Nullable SpellingIndex spellings;

    public Dictionary(Estate estate) {
        this.estate = estate;
        this.labels = new Labels(estate);
        Kinds.all(estate, Capability.CLASSIFIES)
                .forEach(attribute ->
                        attributes.put(attribute.address().path(), new CustomAttributeSpec(attribute.spec())));
        this.fields = Lists.concat(List.of(DictionaryRow.COMMENT), attributes.keySet());
        // The annotation of a declared table is shown in that table's rows.
        Stream<Resource> annotations = Kinds.all(estate, Capability.OVERLAY).stream()
                .filter(annotation ->
                        labels.tableOf(annotation.address()).resource(estate).isEmpty());
        Stream.concat(Kinds.all(estate, Capability.HOLDS_LINEAGE).stream(), annotations)
                .sorted(comparing(Resource::address, Kinds.ORDER))
                .forEach(resource -> declarations
                        .computeIfAbsent(resource.spec().span(), any -> new ArrayList<>(1))
                        .add(resource));
    }

    /** The values of an ENUM; none for any other field. */
    List<String> choices(String field) {
        CustomAttributeSpec definition = attributes.get(field);
        return definition == null ? List.of() : definition.valueEnums().texts();
    }

    /** A value of an ENUM as its definition spells it, where only the case or the width of its letters differs. */
    String spelt(String field, String text) {
        List<String> allowed = choices(field);
        if (allowed.isEmpty() || allowed.contains(text)) {
            return text;
        }
        String narrow = Normalizer.normalize(text, Normalizer.Form.NFKC);
        List<String> alike = allowed.stream().filter(narrow::equalsIgnoreCase).toList();
        return alike.size() == 1 ? alike.get(0) : text;
    }

    public List<Address> addresses() {
        return declarations.values().stream()
                .flatMap(List::stream)
                .map(Resource::address)
                .toList();
    }

    /** The tables of a name such as {@code orders} or {@code shop.orders}, in any case. */
    List<Address> tablesNamed(String name) {
        return estate.where(TABLES_BY_NAME, name.toLowerCase(Locale.ROOT)).stream()
                .map(Resource::address)
                .toList();
    }

    private static List<String> namesOf(Resource table) {
        return Stream.of(table.address().name(), Asset.whole(table.address()).label())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The values of a custom attribute that hold for a row, which may be those of its table. */
    Set<String> inForce(DictionaryRow row, String field) {
        return labels.of(row.members().get(0)).getOrDefault(field, Set.of());
    }

    /** A shard brings the others of its declaration with it. */
    public Stream<DictionaryRow> rows(Predicate<Address> chosen) {
        return declarations.values().stream()
                .filter(family -> family.stream().map(Resource::address).anyMatch(chosen))
                .flatMap(family -> rowsOf(family).stream());
    }

    /** Shards share a row where one text declares it for them all, and their cells are equal. */
    private List<DictionaryRow> rowsOf(List<Resource> family) {
        record Likeness(Span text, String column, String type, Map<String, String> cells) {}
        Map<Likeness, List<Asset>> alike = new LinkedHashMap<>();
        for (Resource resource : family) {
            Address address = resource.address();
            Asset whole = labels.tableOf(address);
            Items<ColumnSpec> columns = new TableSpec(resource.spec()).columns();
            boolean isTable = Kinds.has(address, Capability.HOLDS_ROWS) || Kinds.has(address, Capability.OVERLAY);
            var ofWhole = new Likeness(
                    columns.node().span().source(), "", isTable ? "Table" : address.segment(0), cells(whole));
            alike.computeIfAbsent(ofWhole, any -> new ArrayList<>(1)).add(whole);
            for (ColumnSpec column : columns) {
                var point = new Asset(whole.holder(), column.name().text());
                Span text = column.node().span().source();
                var ofColumn = new Likeness(text, point.column(), column.type().text(), cells(point));
                alike.computeIfAbsent(ofColumn, any -> new ArrayList<>(1)).add(point);
            }
        }
        List<DictionaryRow> rows = new ArrayList<>();
        alike.forEach((likeness, members) -> rows.add(
                new DictionaryRow(address(members), type(likeness.type(), members), members, likeness.cells())));
        return rows;
    }

    private static String type(String type, List<Asset> members) {
        return members.size() > 1 && members.get(0).isWhole() ? type + ", " + members.size() + " shards" : type;
    }

    /** A pattern if one names all the shards. Otherwise the first stands for them. */
    private static String address(List<Asset> members) {
        List<String> patterns = members.size() == 1
                ? List.of()
                : NumberedNames.compact(members.stream().map(Asset::address).toList());
        return patterns.size() == 1 ? patterns.get(0) : members.get(0).address();
    }

    private Map<String, String> cells(Asset point) {
        Map<String, String> cells = new HashMap<>();
        for (String field : fields) {
            String text = home(point, field).text();
            if (!text.isBlank()) {
                cells.put(field, DictionaryRow.shown(field, text));
            }
        }
        return Map.copyOf(cells);
    }

    Home home(Asset point, String field) {
        return Home.of(point, field, estate).orElseThrow();
    }

    /** The cells of a row without a comment that only the source has. */
    Map<String, String> given(DictionaryRow row) {
        Map<String, String> cells = new HashMap<>(row.cells());
        if (home(row.members().get(0), DictionaryRow.COMMENT).given().isBlank()) {
            cells.remove(DictionaryRow.COMMENT);
        }
        return cells;
    }

    Optional<DictionaryRow> find(String address) {
        Asset point = point(address);
        return point.resource(estate)
                .or(() -> Annotations.of(point.holder(), "").flatMap(estate::find))
                .map(resource -> resource.spec().span())
                .filter(declarations::containsKey)
                .map(declaration -> rowsByMember
                        .computeIfAbsent(declaration, this::byMember)
                        .get(point));
    }

    private Map<Asset, DictionaryRow> byMember(Span declaration) {
        Map<Asset, DictionaryRow> rows = new HashMap<>();
        rowsOf(requireNonNull(declarations.get(declaration)))
                .forEach(row -> row.members().forEach(member -> rows.put(member, row)));
        return rows;
    }

    private Asset point(String address) {
        String first = RANGE.matcher(address).replaceAll("$1");
        Address parsed = Address.parse(first);
        return Kinds.has(parsed, Capability.OVERLAY) ? labels.tableOf(parsed) : Asset.of(first, estate);
    }

    String suggest(String address) {
        Asset point = point(address);
        if (spellings == null) {
            spellings = new SpellingIndex(addresses().stream()
                    .map(known -> labels.tableOf(known).holder())
                    .toList());
        }
        Optional<Asset> meant = point.resource(estate).isPresent()
                ? Wording.nearest(point.column(), point.columns(estate).names())
                        .map(name -> new Asset(point.holder(), name))
                : spellings.nearest(point.holder()).map(holder -> new Asset(holder, point.column()));
        return meant.map(found -> "Did you mean " + quote(found.address()) + "?")
                .orElse("It may have been renamed or removed since the export.");
    }

    /** A comment from the source counts as documented, and any custom attribute as classified. */
    public String coverage(List<DictionaryRow> rows, String what) {
        ToLongFunction<Predicate<DictionaryRow>> share =
                has -> 100 * rows.stream().filter(has).count() / Math.max(1, rows.size());
        long documented = share.applyAsLong(row -> row.cells().containsKey(DictionaryRow.COMMENT));
        long classified = share.applyAsLong(row -> attributes.keySet().stream().anyMatch(row.cells()::containsKey));
        return "%s: %s, of which %s%% documented and %s%% classified."
                .formatted(what, rows.size(), documented, classified);
    }
}
