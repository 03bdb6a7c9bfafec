package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.exchange.importing.TableImport.DATABASE;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.NativeDatabases;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.EntityTypeSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The Databases that the tables of scripts go to. Those with a native id are external, so that no copy is deployed beside a real table.
 *
 * @param start where a table goes if its script does not say
 * @param id that of the start; empty if it is not known
 */
record ScriptDatabases(Importer importer, FileImport.Destination destination, Address start, String id) {

    static ScriptDatabases of(Importer importer, FileImport.Destination destination) {
        String given = destination.database();
        boolean isId = given.matches(NativeIds.DATABASE_ID);
        Address start = !isId
                ? importer.asDeclared(new Address(DATABASE, given))
                : NativeIds.database(given, Estate.of(importer.resources()))
                        .map(Resource::address)
                        .orElse(NativeDatabases.addressOf(given));
        Optional<Resource> declared = importer.find(start);
        String declaredId = declared.map(ScriptDatabases::idOf).orElse("");
        if (isId
                && declared.isPresent()
                && (!declared.get().external()
                        || !(declaredId.isEmpty() || tablesOf(declaredId).equals(tablesOf(given))))) {
            throw new Failure(given + " would be " + start
                    + ", which is declared as another database. Give that another instance.");
        }
        String id = isId ? given : declaredId;
        id = id.isEmpty() ? NativeDatabases.impliedId(start, importer::find).orElse("") : id;
        return new ScriptDatabases(importer, destination, start, id);
    }

    private static String tablesOf(String id) {
        return NativeIds.folded(NativeIds.tableId(id, ""));
    }

    static String idOf(Resource database) {
        return database.spec().text(Keys.ID);
    }

    static List<String> dataSourcesOf(Resource database) {
        return new DatabaseSpec(database.spec()).dataSource().texts();
    }

    static Mapping withDataSources(Mapping database, Collection<String> more) {
        Set<String> sources =
                new LinkedHashSet<>(new DatabaseSpec(database).dataSource().texts());
        return sources.addAll(more) ? database.with(DatabaseSpec.DATA_SOURCE, Sequence.ofTexts(sources)) : database;
    }

    Address address(DatabaseName name) {
        return importer.asDeclared(Address.of(DATABASE, start.segment(0), name.instance(), name.name()));
    }

    /** Empty if it is not known. A declaration decides. */
    private String idOf(Address database) {
        return importer.find(database)
                .map(ScriptDatabases::idOf)
                .orElseGet(() -> id.isEmpty() ? "" : NativeDatabases.idBeside(start, id, database));
    }

    /** Whether a new table there is someone else's. */
    boolean isExternal(Address database) {
        return destination.external()
                || importer.find(database).map(Resource::external).orElse(!id.isEmpty());
    }

    /** As the engine keeps it, which is how Data Map knows it. */
    String spelt(Address database, String name) {
        return NativeDatabases.keepsLowerCase(idOf(database)) ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** Declares the Database, or takes note of what a declared one lacks. */
    Resource provide(Address database, String comment) {
        Mapping described = Mapping.empty().with(Keys.COMMENT, comment).withoutEmpty();
        boolean external = isExternal(database);
        if (importer.find(database).isPresent()) {
            importer.describe(database, described, spec -> completed(database, spec));
        } else {
            Address entityType = Kinds.of(database).parent(database).orElseThrow();
            if (!external && importer.find(entityType).isEmpty()) {
                Mapping type = Mapping.empty().with(Keys.DISPLAY_NAME, start.segment(0));
                importer.write(entityType, type.with(EntityTypeSpec.EXTEND, "TABLE"), Mapping.empty());
            } else if (!id.isEmpty()) {
                importer.inform(database + " stands for " + idOf(database)
                        + ". Its tables are not deployed, but their annotations are.");
            }
            Mapping spec = withDataSources(described.with(Keys.ID, idOf(database)), destination.dataSources());
            importer.write(database, spec, Mapping.of(Keys.EXTERNAL, ScriptSpec.flag(external)));
        }
        Resource resource = importer.find(database).orElseThrow();
        advise(resource, external);
        return resource;
    }

    private boolean isGivenId() {
        return destination.database().equals(id);
    }

    /** An id that was typed is set, and so are the data sources of an entry under {@code imports}. */
    private Mapping completed(Address database, Mapping spec) {
        var declared = new DatabaseSpec(spec);
        Mapping reached = importer.mode.listed().isPresent() ? withDataSources(spec, destination.dataSources()) : spec;
        return isGivenId() && declared.id().isAbsent() && declared.external().isTrue()
                ? reached.with(Keys.ID, NativeDatabases.idBeside(start, id, database))
                : reached;
    }

    private void advise(Resource resource, boolean external) {
        Address database = resource.address();
        if (importer.mode.listed().isEmpty() && !dataSourcesOf(resource).containsAll(destination.dataSources())) {
            importer.note(database + " is declared already. Add " + String.join(", ", destination.dataSources())
                    + " to its dataSource.");
        }
        if (external
                && importer.mode.isListed(
                        listed -> listed.entry().property(Keys.EXTERNAL).equals("false"))) {
            throw new Failure(
                    "It says external: false, but the tables of " + database + " are external. Remove that key.");
        } else if (!external && Engine.of(start.segment(0)) != Engine.UNKNOWN) {
            importer.note("The tables of " + database
                    + " are deployed as copies, of an extended type. If DataWorks collects the real ones,"
                    + " declare the Database with external: true and its native 'id'.");
        } else if (resource.external()
                && !id.isEmpty()
                && idOf(resource).isEmpty()
                && !(isGivenId() && importer.mode.updates())) {
            importer.note(database + " has no native id, so nothing about its tables reaches Data Map. Add id: "
                    + NativeDatabases.idBeside(start, id, database) + " to it.");
        }
    }
}
