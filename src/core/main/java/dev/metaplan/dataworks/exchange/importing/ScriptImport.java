package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.exchange.importing.TableImport.TABLE;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.Renames;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.sql.schema.TableName;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes in the tables that SQL scripts leave, with their databases. */
record ScriptImport(Importer importer, ScriptDatabases places, SqlSchema schema) {

    /** The predicate is asked once about each table, with the place that defines it. */
    void run(Path from, Only only, BiPredicate<Address, String> isWanted) {
        schema.notes().forEach(importer::note);
        schema.problems().forEach(problem -> importer.problem(SqlSchema.logLine(problem)));
        var tables = new TableImport(importer, only, present().toList(), this::doubtAbout);
        for (SqlTable table : schema.tables()) {
            Address database = places.address(table.name().database());
            SourceTable source = source(table);
            String at = SqlSchema.fileAndLine(table.at());
            if (!isWanted.test(source.address(), at) || !importer.claim(database)) {
                tables.pass(source);
            } else if (importer.mode.isListed(
                    listed -> listed.elsewhere().defines().test(source.address()))) {
                importer.problem(at + " Left out " + source.address()
                        + ": another entry under 'imports' has it too. Tell them apart with 'only'.");
                tables.pass(source);
            } else if (lacksTypes(source) && !isExternal(source.address(), database)) {
                String text = at + " Left out " + source.address()
                        + ": the scripts do not tell the type of each column, which only an external table may lack. Add a CAST, or declare it by hand.";
                if (importer.mode.updates() && importer.find(source.address()).isPresent()) {
                    importer.problem(text);
                } else {
                    importer.note(text);
                }
                tables.pass(source);
            } else if (table.doubtful() && importer.mode.updates()) {
                importer.problem("Left " + source.address()
                        + " as it is: a statement about it was not understood, or may not run.");
                tables.pass(source);
            } else {
                Resource parent =
                        places.provide(database, commentOf(table.name().database()));
                boolean alone = !parent.external() && places.isExternal(database);
                tables.take(source, Mapping.of(Keys.EXTERNAL, ScriptSpec.flag(alone)));
            }
        }
        schema.unknown().forEach((name, origin) -> {
            Address table = address(name);
            // Unknown columns matter to an update only if the table is declared. A check must vouch for every table.
            boolean updated = importer.mode.updates() && importer.find(table).isPresent();
            if (only.test(table) && (importer.mode.checksOnly() || updated)) {
                importer.problem(origin + " The scripts do not tell the columns of " + table
                        + ". Import a dump of the database, or select only the other tables with dataworks.only.");
            }
        });
        Stream<Address> databases = schema.databases().keySet().stream().map(places::address);
        tables.finish(databases.distinct().toList(), table -> true);
        if (schema.tables().isEmpty() && schema.problems().isEmpty()) {
            importer.note(from + " leaves no table.");
        }
    }

    Claims claims(Only only) {
        Set<String> defined = schema.tables().stream()
                .map(table -> address(table.name()).folded())
                .collect(toSet());
        Stream<Address> former = schema.tables().stream()
                .flatMap(table -> table.renames().formerNames().stream())
                .map(this::address);
        Set<String> named =
                Stream.concat(present(), former).map(Address::folded).collect(toSet());
        // A script that was not read may be the only one for its database.
        Predicate<Address> mayHave = table -> named.contains(table.folded())
                || doubtAbout(table).isPresent()
                || (!schema.problems().isEmpty()
                        && table.scope().equals(places.start().path()));
        return new Claims(only.and(table -> defined.contains(table.folded())), only.and(mayHave));
    }

    private Stream<Address> present() {
        return Stream.concat(schema.tables().stream().map(SqlTable::name), schema.leftOut().stream())
                .map(this::address);
    }

    private Optional<String> doubtAbout(Address table) {
        return schema.databases().keySet().stream()
                .filter(name -> places.address(name).path().equals(table.scope()))
                .findFirst()
                .flatMap(database -> schema.doubtAbout(new TableName(database, table.name())));
    }

    private Address address(TableName name) {
        Address database = places.address(name.database());
        return importer.asDeclared(Address.of(TABLE, database.path(), places.spelt(database, name.name())));
    }

    private SourceTable source(SqlTable table) {
        Address database = places.address(table.name().database());
        UnaryOperator<String> spelt = name -> places.spelt(database, name);
        Renames<Address> history = table.renames().named(this::address, spelt);
        // A type that the scripts do not tell stays as a person has declared it.
        Node declared =
                importer.find(address(table.name())).<Node>map(Resource::spec).orElse(Scalar.ABSENT);
        Items<ColumnSpec> typed = new TableSpec(declared).columns();
        Mapping spec = new TableSpec(ScriptSpec.of(table, spelt)).withColumns(column -> {
            Node type =
                    column.type().or(typed.namedInAnyCase(column.name().text()).type());
            return column.asMapping().with(Keys.TYPE, type);
        });
        return new SourceTable(address(table.name()), spec, history, table.evidence(), true);
    }

    private static boolean lacksTypes(SourceTable table) {
        return new TableSpec(table.spec())
                .columns().stream().anyMatch(column -> column.type().isAbsent());
    }

    private boolean isExternal(Address table, Address database) {
        return importer.find(table).map(Resource::external).orElseGet(() -> places.isExternal(database));
    }

    private String commentOf(DatabaseName name) {
        return Optional.ofNullable(schema.databases().get(name))
                .map(SqlSchema.Database::comment)
                .orElse("");
    }
}
