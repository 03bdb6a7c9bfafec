package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.exchange.importing.ScriptDatabases.dataSourcesOf;
import static dev.metaplan.dataworks.exchange.importing.ScriptDatabases.idOf;
import static dev.metaplan.dataworks.exchange.importing.ScriptDatabases.withDataSources;
import static dev.metaplan.dataworks.exchange.importing.TableImport.DATABASE;
import static dev.metaplan.dataworks.exchange.importing.TableImport.TABLE;
import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeDatabases;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.spec.DatabaseSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.remote.api.ApiException;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Imports crawled tables as external ones, each under a Database that has its native id. */
public final class CrawledImport extends ServiceImport {
    private final Crawled crawled;
    private final Map<String, Set<String>> dataSources = new TreeMap<>();
    private final Map<String, Map<String, Node>> tables = new TreeMap<>();
    private final Set<String> listedWhole = new HashSet<>();
    private final Set<String> roots = new HashSet<>();

    public CrawledImport(Service service, Environment environment, Project project, Importer importer) {
        super(service, environment, project, importer);
        this.crawled = new Crawled(service.client(), environment.projectId());
    }

    public void run(List<String> sources, ImportScope scope) {
        if (!sources.isEmpty() && environment.projectId().isEmpty()) {
            throw new Failure(
                    "A data source belongs to a workspace, and " + quote(environment.name()) + " has no projectId.");
        }
        sources.forEach(this::listSource);
        scope.tables().forEach(this::lookUp);
        Map<String, Address> databases = new TreeMap<>();
        tables.keySet().forEach(id -> databases.put(id, addressOf(id, databases.values())));
        doubtUnlisted(databases.values(), scope);
        Map<String, Address> listed = new TreeMap<>(databases);
        listed.keySet().retainAll(listedWhole);
        Set<Address> gone = new HashSet<>();
        listed.forEach((id, database) -> gone.addAll(askForUnlisted(id, database, scope)));
        Map<Address, Node> found = new TreeMap<>();
        tables.forEach((id, byName) -> byName.forEach((name, table) ->
                found.put(Address.of(TABLE, requireNonNull(databases.get(id)).path(), name), table)));
        var intake = new TableImport(importer, scope.only(), found.keySet(), table -> Optional.empty());
        importer.requireMatches(scope.only(), found.keySet());
        List<Address> chosen = found.keySet().stream()
                .filter(table -> scope.only().test(table) && isDeclarable(table))
                .toList();
        Set<String> inUse = chosen.stream().map(Address::scope).collect(toSet());
        databases.forEach((id, database) -> {
            if (inUse.contains(database.path())) {
                provide(id, database);
            }
        });
        read(chosen, found, intake);
        intake.finish(List.copyOf(listed.values()), gone::contains);
    }

    private void listSource(String name) {
        Crawled.Source source = crawled.source(name);
        if (!source.doubt().isEmpty()) {
            if (importer.mode.updates()) {
                // An update would remove the columns that such a crawl lacks.
                importer.problem(source.doubt() + " Its tables are left as they are. Import again after a good run.");
                return;
            }
            importer.note(source.doubt());
        }
        roots.add(source.root());
        List<String> found = source.databases().stream()
                .flatMap(database -> list(database).stream())
                .toList();
        found.forEach(id ->
                dataSources.computeIfAbsent(id, any -> new LinkedHashSet<>()).add(name));
        if (found.isEmpty()) {
            importer.problem("No table of the data source " + quote(name) + " is listed. Check its crawler's scope.");
        }
    }

    private void lookUp(String id) {
        if (NativeIds.parse(id).isEmpty()) {
            roots.add(id);
            if (list(id).isEmpty()) {
                noTablesIn(id);
            }
            return;
        }
        attempt(
                () -> crawled.table(id)
                        .ifPresentOrElse(table -> add(Crawled.parentOf(table), table), () -> noSuchTable(id)),
                cause -> importer.problem("Cannot read " + id + ": " + cause));
    }

    /** Returns the ids of the databases or schemas in which it found tables. */
    private Set<String> list(String id) {
        Set<String> parents = new HashSet<>();
        Runnable read = () -> {
            for (Node table : crawled.tables(id)) {
                add(Crawled.parentOf(table), table);
                parents.add(Crawled.parentOf(table));
            }
            if (parents.isEmpty()) {
                importer.note("DataWorks lists no table in " + id
                        + ". Outside MaxCompute the list can trail a crawl by an hour.");
            }
        };
        attempt(read, cause -> importer.problem("Cannot list the tables of " + id + ": " + cause));
        listedWhole.addAll(parents);
        return parents;
    }

    private void add(String database, Node table) {
        tables.computeIfAbsent(database, any -> new TreeMap<>()).put(table.text("Name"), table);
    }

    /** A database with no listed table may be gone, or out of the crawler's scope, or hidden from the caller. */
    private void doubtUnlisted(Collection<Address> inUse, ImportScope scope) {
        for (Resource database : estate.all(DATABASE)) {
            String id = idOf(database);
            boolean moved = !tables.containsKey(id) && inUse.contains(database.address());
            if (!listedWhole.contains(id)
                    && !moved
                    && roots.stream().anyMatch(root -> Ids.isWithin(id, root))
                    && importer.updates.tablesOf(database.address()).anyMatch(scope.only())) {
                doubt("No table of " + database.address() + " is listed, which does not prove that they are gone."
                        + " They are left as they are. If they are gone, delete their files.");
            }
        }
    }

    /** The list may trail the crawler by an hour. So this adds each declared table that a Get finds, and returns the absent ones. */
    private List<Address> askForUnlisted(String id, Address database, ImportScope scope) {
        Set<String> present = requireNonNull(tables.get(id)).keySet().stream()
                .map(name -> Address.of(TABLE, database.path(), name).folded())
                .collect(toSet());
        List<Address> gone = new ArrayList<>();
        for (Address table :
                importer.updates.tablesOf(database).filter(scope.only()).toList()) {
            if (!present.contains(table.folded())) {
                attempt(
                        () -> crawled.table(NativeIds.tableId(id, table.name()))
                                .ifPresentOrElse(found -> add(id, found), () -> gone.add(table)),
                        cause -> doubt(table
                                + " is not listed, and DataWorks does not confirm that it is gone. If it is, delete its file. "
                                + cause));
            }
        }
        return gone;
    }

    /** One refused read does not stop the others. */
    private static void attempt(Runnable read, Consumer<String> failed) {
        try {
            read.run();
        } catch (ApiException e) {
            if (e.is(ApiException.Cause.FATAL)) {
                throw e;
            }
            failed.accept(String.valueOf(e.getMessage()));
        }
    }

    /** An update or a check vouches for what is declared, so it fails where it could not look. */
    private void doubt(String text) {
        if (importer.mode.updates()) {
            importer.problem(text);
        } else {
            importer.note(text);
        }
    }

    /** That of the Database which has this id, or else the same name and data source; or else a new one. */
    private Address addressOf(String id, Collection<Address> given) {

        Address fresh = NativeDatabases.addressOf(id);
        String instance = fresh.segment(1);
        String name = fresh.name();
        boolean isSchema = NativeDatabases.isSchema(id);
        Set<String> sources = dataSources.getOrDefault(id, Set.of());
        Stream<Resource> standIns = estate.named(DATABASE, name).stream()
                .filter(database -> database.external() && !tables.containsKey(idOf(database)))
                .filter(database ->
                        !given.contains(database.address()) && !isInOtherCatalog(database, id.split(":", -1)[2]))
                .filter(database -> (database.address().equals(fresh)
                                && new DatabaseSpec(database.spec()).id().isAbsent())
                        || ((!isSchema || database.address().segment(1).equals(instance))
                                && !Collections.disjoint(dataSourcesOf(database), sources)));
        return NativeIds.database(id, estate)
                .or(standIns::findFirst)
                .map(Resource::address)
                .orElseGet(() -> importer.isTaken(fresh) || given.contains(fresh)
                        ? Address.of(DATABASE, fresh.segment(0), Names.marked(instance, id), name)
                        : fresh);
    }

    /** Databases of one name in two DLF catalogs are not one that has moved. */
    private static boolean isInOtherCatalog(Resource database, String catalog) {
        String[] parts = idOf(database).split(":", -1);
        return parts.length > 2 && !parts[2].equals(catalog);
    }

    private boolean isDeclarable(Address table) {
        if (table.segments().size() != 4) {
            importer.note("Left out " + table + ": a project cannot declare a name with a / in it.");
            return false;
        }
        return importer.claim(table);
    }

    private void provide(String id, Address database) {
        Set<String> sources = dataSources.getOrDefault(id, Set.of());
        UnaryOperator<Mapping> linked = spec -> withDataSources(spec.with(Keys.ID, id), sources);
        Optional<Resource> declared = importer.find(database);
        if (declared.isEmpty()) {
            importer.write(database, linked.apply(Mapping.empty()), Mapping.of(Keys.EXTERNAL, Scalar.of(true)));
        } else if (importer.mode.updates()) {
            importer.updates.change(database, old -> linked.apply(old.spec()));
        } else if (!idOf(declared.get()).equals(id)
                || !dataSourcesOf(declared.get()).containsAll(sources)) {
            importer.note(
                    database + " is declared already, without this id or data source. -Ddataworks.update sets them.");
        }
    }

    private void read(List<Address> chosen, Map<Address, Node> found, TableImport intake) {
        importer.log.info("Found " + count(found.size(), "crawled table") + ", reading " + chosen.size() + ".");
        forEach(chosen, "Read", address -> {
            Node table = requireNonNull(found.get(address));
            Mapping spec = crawled.spec(table);
            if (new TableSpec(spec).columns().isEmpty()) {
                Consumer<String> report = importer.find(address).isPresent() ? this::doubt : importer::note;
                report.accept("Left out " + address + ": DataWorks lists no columns for it.");
            } else {
                boolean knowsKeys = !NativeIds.hidesKeys(table.text("Id"));
                intake.take(SourceTable.of(address, spec, knowsKeys), environmentsOf(address));
            }
        });
    }

    /** A table exists wherever its database does. */
    private Mapping environmentsOf(Address table) {
        var database = new Address(DATABASE, table.scope());
        List<String> where = project.settings().names().stream()
                .filter(name -> project.estate(name).find(database).isPresent())
                .toList();
        boolean everywhere =
                where.isEmpty() || where.size() == project.settings().names().size();
        return Mapping.of(Keys.ENVIRONMENTS, everywhere ? Scalar.ABSENT : Sequence.ofTexts(where));
    }
}
