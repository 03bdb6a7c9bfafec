package dev.metaplan.dataworks.model.kind.table;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.DeployedKind;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.kind.Tidied;
import dev.metaplan.dataworks.model.kind.Validated;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.ColumnFact;
import dev.metaplan.dataworks.model.kind.catalog.CustomValues;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import java.util.List;
import java.util.Optional;

/** {@code kind: Table}. */
public final class TableKind extends DeployedKind implements Validated, Reviewed, Tidied {

    public TableKind() {
        super(
                "Table",
                Catalog.TABLE,
                "A table of an extended type, with its columns. Its address is table/TYPE/INSTANCE/DATABASE/NAME, and a column's is column/TYPE/INSTANCE/DATABASE/TABLE/NAME.",
                TableShape.TABLE,
                TableRemote::new,
                Capability.HOLDS_ROWS,
                Capability.HOLDS_LINEAGE);
    }

    @Override
    public Mapping prepare(Mapping spec, Findings findings) {
        return Columns.withDefaults(new TableSpec(spec), findings);
    }

    @Override
    public Optional<Address> address(Mapping read, Estate earlier, Findings findings) {
        var spec = new TableSpec(read);
        String name = spec.name().text();
        if (name.contains("/")) {
            Catalog.checkName(spec.name(), false, findings);
            return Optional.empty();
        }
        return database(spec.database(), earlier, findings)
                .filter(database -> !name.isEmpty())
                .map(database -> Address.of(prefix(), database.address().path(), name));
    }

    /** The Database that a name or a path refers to. */
    public static Optional<Resource> database(Node reference, Estate earlier, Findings findings) {
        List<Resource> named = earlier.named(Catalog.DATABASE, reference.text());
        if (findings.mentions().isOn()) {
            named.forEach(database ->
                    findings.mentions().use(reference.at(), database.address().toString(), ""));
            earlier.offer(
                    Catalog.DATABASE,
                    database -> reference.text().contains("/")
                                    || earlier.named(Catalog.DATABASE, database.name())
                                                    .size()
                                            > 1
                            ? database.path()
                            : database.name(),
                    reference,
                    findings);
        }
        if (named.size() > 1) {
            String paths =
                    named.stream().map(database -> database.address().path()).collect(joining(", "));
            String message = count(named.size(), "database") + " are called " + quote(reference.text());
            findings.add(Rule.AMBIGUOUS_REFERENCE, reference.at(), message, "Write one of: " + paths + ".");
            return Optional.empty();
        }
        return named.size() == 1 || !reference.isKnown()
                ? named.stream().findFirst()
                : earlier.resolve(new Address(Catalog.DATABASE, reference.text()), reference, findings);
    }

    @Override
    public Mapping identityOf(Address address) {
        return Mapping.empty().with(TableSpec.DATABASE, address.scope()).with(Keys.NAME, address.name());
    }

    @Override
    public Resource link(Resource table, Estate earlier, Findings findings) {
        var spec = new TableSpec(table.spec());
        Address address = table.address();
        boolean externalDatabase =
                earlier.find(Catalog.databaseOf(address)).orElseThrow().external();
        Node database =
                new Scalar(address.scope(), Scalar.Type.TEXT, spec.database().span());
        Resource linked = table.withSpec(table.spec().with(TableSpec.DATABASE, database));
        spec.partitionKeys().items().forEach(key -> Catalog.mentionColumn(key, table, findings.mentions()));
        if (ColumnFact.DECLASSIFIED.holdsFor(spec.columns())) {
            spec.columns().forEach(column -> checkDeclassified(column, earlier, findings));
        }
        if (table.external() || (externalDatabase && spec.external().isAbsent())) {
            Catalog.checkNoPattern(spec.name(), findings);
            return linked.asExternal();
        } else if (externalDatabase) {
            earlier.resolve(Catalog.extendedTypeOf(address), spec.external(), findings);
        }
        Catalog.checkName(spec.name(), false, findings);
        Catalog.checkRenamedFrom(table, findings);
        CustomValues.check(spec.node(), Ids.entityType(address), earlier, findings);
        Items<ColumnSpec> columns = spec.columns();
        if (!ColumnFact.NOT_EMPTY.holdsFor(columns) && columns.node().isEmpty()) {
            findings.add(
                    Rule.MISSING_KEY,
                    spec.at(),
                    "'Table' needs 'columns'",
                    "List at least one: columns cannot be added to a table that exists.");
        }
        if (ColumnFact.UNTYPED.holdsFor(columns)) {
            columns.stream()
                    .filter(column -> column.type().isEmpty())
                    .forEach(
                            column -> findings.add(
                                    Rule.MISSING_KEY,
                                    column.type().or(column.node()).at(),
                                    "The required key 'type' is "
                                            + (column.type().isAbsent() ? "missing" : "empty"),
                                    "Give it a value, such as BIGINT or DECIMAL(18,2). Only an external table may leave it out."));
        }
        if (ColumnFact.ODD_NAME.holdsFor(columns)) {
            columns.forEach(
                    column -> Catalog.checkAssumedName(Catalog.ENTITY_NAME, column.name(), Keys.NAME, findings));
        }
        if (ColumnFact.CUSTOM_ATTRIBUTES.holdsFor(columns)) {
            String columnType = Ids.entityType(new Address(Catalog.COLUMN, address.path()));
            columns.node().items().forEach(column -> CustomValues.check(column, columnType, earlier, findings));
        }
        return linked;
    }

    @Override
    public Optional<Address> parent(Address address) {
        return Optional.of(Catalog.databaseOf(address));
    }

    @Override
    public List<String> risks(FieldChange change, Node spec) {
        List<String> steps = change.steps();
        if (!change.isUnder(Keys.COLUMNS)) {
            return change.isUnder(Keys.ATTRIBUTES, TableSpec.PARTITION_KEYS)
                    ? List.of("The partition keys change.")
                    : List.of();
        } else if (steps.size() == 2) {
            return change.after().isAbsent() ? List.of("Column " + quote(steps.get(1)) + " is removed.") : List.of();
        } else if (steps.get(2).equals(Keys.TYPE)) {
            return List.of("Column " + quote(steps.get(1)) + " changes type from "
                    + quote(change.before().text()) + " to "
                    + quote(change.after().text()) + ".");
        }
        return TableShape.KEY_FLAGS.contains(steps.get(2))
                ? List.of("Column " + quote(steps.get(1)) + (change.after().isTrue() ? " becomes" : " is no longer")
                        + " a " + steps.get(2).replace("Key", " key") + ".")
                : List.of();
    }

    @Override
    public Mapping tidy(Mapping spec, Estate earlier) {
        return Columns.withoutDefaults(new TableSpec(spec));
    }

    @Override
    public List<String> atRiskInReplacement() {
        return List.of("any tags, categories and platform lineage, which a plan lists");
    }

    @Override
    public List<FieldChange> essential(List<FieldChange> changes) {
        return Columns.withoutShifts(changes);
    }

    private static void checkDeclassified(ColumnSpec column, Estate earlier, Findings findings) {
        for (Mapping.Entry entry : column.declassify().entries()) {
            earlier.resolve(new Address(Catalog.CUSTOM_ATTRIBUTE, entry.key()), entry.keyAsValue(), findings);
            if (!entry.value().isUnknown()
                    && (entry.value().text().isBlank() || entry.value().text().matches("(?i)true|false|yes|no"))) {
                findings.add(
                        Rule.MISSING_KEY,
                        entry.at(),
                        "To declassify " + quote(entry.key()) + " takes a reason",
                        "Say why this column no longer holds such data.");
            }
        }
    }
}
