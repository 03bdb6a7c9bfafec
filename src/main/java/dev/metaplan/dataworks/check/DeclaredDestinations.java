package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.toCollection;

import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.kind.catalog.NativeIds;
import dev.metaplan.dataworks.kind.preview.Destinations;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.kind.preview.Preview;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.spec.ColumnSpec;
import dev.metaplan.dataworks.spec.Items;
import dev.metaplan.dataworks.spec.JobSpec;
import dev.metaplan.dataworks.spec.TableSpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A declared table that a job writes to should have the job's columns and its key. */
final class DeclaredDestinations implements JobCheck {
    private static final int COLUMNS_NAMED = 5;

    private final Estate estate;

    DeclaredDestinations(Estate estate) {
        this.estate = estate;
    }

    @Override
    public void check(Preview preview, TableFindings findings) {
        var destinations = new Destinations(preview.destination());
        for (Landing landing : destinations.areDeclaredIn(estate) ? preview.readable() : List.<Landing>of()) {
            List<Resource> tables = destinations.of(landing, estate);
            Items<ColumnSpec> columns =
                    new TableSpec(tables.size() == 1 ? tables.get(0).spec() : Scalar.ABSENT).columns();
            if (!columns.isEmpty() && !columns.node().holdsUnknown()) {
                checkColumns(landing, tables.get(0).address(), columns, findings);
                checkKey(preview.spec(), landing, tables.get(0).address(), columns, findings);
            }
        }
    }

    private static void checkColumns(
            Landing landing, Address table, Items<ColumnSpec> columns, TableFindings findings) {
        List<String> missing = Stream.concat(
                        landing.columns().names().stream().flatMap(name -> landing.namesOf(name).stream()),
                        landing.addedColumns().stream())
                .filter(name -> !name.isEmpty() && !columns.namedInAnyCase(name).isKnown())
                .map(Wording::quote)
                .toList();
        if (!missing.isEmpty()) {
            findings.add(
                    landing,
                    Rule.DESTINATION_LACKS_COLUMN,
                    landing.mapping().at(),
                    "lands in " + table + ", which lacks " + Wording.some(missing, COLUMNS_NAMED),
                    "Add the columns to that table, or import it again if it has them by now.");
        }
    }

    private void checkKey(
            JobSpec job, Landing landing, Address table, Items<ColumnSpec> columns, TableFindings findings) {
        boolean defined = landing.columnsOf("DefinePrimaryKey").findAny().isPresent();
        Set<String> written = folded(landing.primaryKey().stream()
                .flatMap(name -> defined ? Stream.of(name) : landing.namesOf(name).stream()));
        Set<String> declared = folded(columns.stream()
                .filter(column -> column.primaryKey().isTrue())
                .map(column -> column.name().text()));
        // A partitioned table must have its partition columns in its key.
        Set<String> withPartitions = folded(Stream.concat(
                written.stream(),
                columns.stream()
                        .filter(column -> column.partitionKey().isTrue())
                        .map(column -> column.name().text())));
        boolean unknown = (written.isEmpty() && landing.keysUnknown())
                || (declared.isEmpty() && NativeIds.hidesKeys(table, estate));
        // A batch job may well fill a table that has no key.
        boolean needsNone = declared.isEmpty() && !defined && !job.isRealtime();
        if (!unknown && !needsNone && !declared.equals(written) && !declared.equals(withPartitions)) {
            findings.add(
                    landing,
                    Rule.DESTINATION_KEY_MISMATCH,
                    landing.mapping().at(),
                    "is written with " + describe(written) + ", but " + table + " has " + describe(declared),
                    "Mark the same columns with primaryKey there, or give the job a DefinePrimaryKey rule.");
        }
    }

    private static Set<String> folded(Stream<String> names) {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(toCollection(LinkedHashSet::new));
    }

    private static String describe(Set<String> key) {
        return key.isEmpty() ? "no primary key" : "the key " + quote(String.join(", ", key));
    }
}
