package dev.metaplan.dataworks.model.kind.job.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.kind.job.preview.Destinations;
import dev.metaplan.dataworks.model.kind.job.preview.Landing;
import dev.metaplan.dataworks.model.kind.job.preview.Preview;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.ExpressionSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A declared table that a job writes to should have the job's columns, in types that hold them, and its key. */
record DeclaredDestinations(
        JobSpec job, Landing landing, Address table, Items<ColumnSpec> columns, TableFindings findings) {
    private static final int COLUMNS_NAMED = 5;
    // A constant that is no number, date or flag, and holds no parameter.
    private static final Pattern WORDS = Pattern.compile("(?i)(?!true$|false$|null$)\\p{L}[^$]*");

    static void check(Preview preview, Estate estate, TableFindings findings) {
        var destinations = new Destinations(preview.destination());
        var types = new ColumnType.Reader();
        for (Landing landing : destinations.areDeclaredIn(estate) ? preview.readable() : List.<Landing>of()) {
            List<Resource> tables = destinations.of(landing, estate);
            Items<ColumnSpec> columns =
                    new TableSpec(tables.size() == 1 ? tables.get(0).spec() : Scalar.ABSENT).columns();
            if (!columns.isEmpty() && !columns.node().holdsUnknown()) {
                var checks = new DeclaredDestinations(
                        preview.spec(), landing, tables.get(0).address(), columns, findings);
                checks.checkColumns();
                checks.checkTypes(types);
                checks.checkKey(estate);
            }
        }
    }

    private void checkColumns() {
        List<String> missing = landing.writtenColumns().stream()
                .filter(name -> !columns.has(name))
                .map(Wording::quote)
                .toList();
        if (!missing.isEmpty()) {
            findings.add(
                    landing,
                    Rule.DESTINATION_LACKS_COLUMN,
                    "lands in " + table + ", which lacks " + Wording.some(missing, COLUMNS_NAMED),
                    "Add the columns to that table, or import it again if it has them by now.");
        }
    }

    private void checkTypes(ColumnType.Reader types) {
        Engine from = Engine.of(job.sourceType().text());
        Engine to = Engine.of(job.destinationType().text());
        Function<String, ColumnType> held = type -> types.of(type, to);
        BiConsumer<String, ColumnSpec> report = (what, target) -> findings.add(
                landing,
                Rule.DESTINATION_TYPE_MISMATCH,
                what + " lands in " + quote(target.name().text()) + " of " + table + ", whose type "
                        + quote(target.type().text()) + " cannot hold it",
                "Widen that column, or import its table again. If every value fits, waive this finding with a reason.");
        for (ColumnSpec column : landing.columns()) {
            ColumnType type = types.of(column.type().text(), from);
            for (String name : landing.namesOf(column.name().text())) {
                ColumnSpec target = columns.namedInAnyCase(name);
                ColumnType room = held.apply(target.type().text());
                // A type mapping asks for the conversion. It makes no text shorter.
                boolean converts = room.family() != type.family()
                        && landing.mappedType(column).map(held).equals(Optional.of(room));
                if (!room.holds(type) && !converts) {
                    report.accept(
                            quote(column.name().text()) + " of type "
                                    + quote(column.type().text()),
                            target);
                }
            }
        }
        for (Node added : landing.columnsOf("AddColumn").toList()) {
            String value = added.text(ExpressionSpec.COLUMN_VALUE);
            boolean isVariable = added.text(ExpressionSpec.COLUMN_VALUE_TYPE).equals("Variable");
            ColumnSpec target = columns.namedInAnyCase(added.text(ExpressionSpec.COLUMN_NAME));
            var text = new ColumnType(
                    ColumnType.Family.TEXT, isVariable ? 0 : value.codePointCount(0, value.length()), 0, "");
            boolean isText = isVariable
                    ? !value.equals("EXECUTE_TIME")
                    : WORDS.matcher(value).matches();
            if (isText && !held.apply(target.type().text()).holds(text)) {
                report.accept("the added text " + quote(value), target);
            }
        }
    }

    private void checkKey(Estate estate) {
        boolean defined = landing.columnsOf("DefinePrimaryKey").findAny().isPresent();
        Set<String> written = landing.writtenKey();
        Set<String> declared = folded(columns.namesWith(ColumnSpec.PRIMARY_KEY).stream());
        // A partitioned table must have its partition columns in its key.
        Set<String> withPartitions =
                folded(Stream.concat(written.stream(), columns.namesWith(ColumnSpec.PARTITION_KEY).stream()));
        boolean unknown = (written.isEmpty() && landing.keysUnknown())
                || (declared.isEmpty() && NativeIds.hidesKeys(table, estate));
        // A batch job may well fill a table that has no key.
        boolean needsNone = declared.isEmpty() && !defined && !job.isRealtime();
        if (!unknown && !needsNone && !declared.equals(written) && !declared.equals(withPartitions)) {
            findings.add(
                    landing,
                    Rule.DESTINATION_KEY_MISMATCH,
                    "is written with " + describe(written) + ", but " + table + " has " + describe(declared),
                    "Mark the same columns with primaryKey there, or give the job a DefinePrimaryKey rule.");
        }
    }

    static Set<String> folded(Stream<String> names) {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(toCollection(LinkedHashSet::new));
    }

    static String describe(Set<String> key) {
        return key.isEmpty() ? "no primary key" : "the key " + quote(String.join(", ", key));
    }
}
