package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Obstacle;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.AttachedToOthers;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Tidied;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.LineageSpec;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.model.tidy.Tidying;
import dev.metaplan.dataworks.remote.api.ApiException;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Imports what is live, a kind at a time. A file is written after all that it refers to, so a stopped run leaves a valid project. */
public final class EnvironmentImport extends ServiceImport {
    private final ImportScope scope;
    private final Checkpoint checkpoint;
    private final Set<Address> selected = new HashSet<>();

    public EnvironmentImport(
            Service service,
            Environment environment,
            Project project,
            Importer importer,
            ImportScope scope,
            Checkpoint checkpoint) {
        super(service, environment, project, importer);
        this.scope = scope;
        this.checkpoint = checkpoint;
    }

    public void run() {
        for (Kind kind : Kinds.DEPLOYED) {
            try {
                if (scope.mayInclude(kind)
                        && (environment.catalog() || kind.has(Capability.IN_WORKSPACE))
                        && isTakenUp(kind)) {
                    importKind(kind);
                    importer.flush();
                }
            } catch (ApiException e) {
                if (!e.is(ApiException.Cause.DENIED)) {
                    throw e;
                }
                importer.problem("Cannot list " + kind.name() + ": " + e.getMessage()
                        + " dataworks.only can leave the kind out.");
            }
        }
        checkpoint.finish();
        importer.requireMatches(scope.only(), selected);
        if (environment.projectId().isEmpty()) {
            importer.note("No jobs were read, because " + quote(environment.name()) + " has no projectId.");
        }
        if (!environment.catalog()) {
            importer.note("Only jobs were read, because " + quote(environment.name()) + " has catalog: false.");
        } else if (scope.instances().isEmpty() && scope.only().isAll()) {
            importer.log.info(
                    "No call lists instances. Name them in dataworks.instances for their databases and tables, and native tables in dataworks.tables.");
        }
    }

    /** A project that has done without an optional kind gets it only by asking. */
    private boolean isTakenUp(Kind kind) {
        boolean takenUp = !kind.has(Capability.OPTIONAL)
                || estate.all().isEmpty()
                || !estate.all(kind.prefix()).isEmpty()
                || scope.only().patterns().stream()
                        .anyMatch(pattern -> pattern.text().startsWith(kind.prefix() + "/"));
        if (!takenUp && !environment.projectId().isEmpty()) {
            importer.log.info("The project declares no " + kind.name() + ". To import them, add '-Ddataworks.only="
                    + kind.prefix() + "/**'.");
        }
        return takenUp;
    }

    private void importKind(Kind kind) {
        if (kind instanceof AttachedToOthers) {
            importLineage(kind);
            return;
        }
        List<Address> found =
                discover(kind).stream().distinct().sorted().filter(scope.only()).toList();
        selected.addAll(found);
        Set<Address> scripted =
                found.isEmpty() ? Set.of() : service.remote(kind).scripted();
        List<Query> queries = found.stream()
                .filter(address -> importer.claim(address) && needsReading(address, scripted))
                .map(this::query)
                .toList();
        if (!found.isEmpty()) {
            importer.log.info(kind.name() + ": found " + found.size() + ", reading " + queries.size() + ".");
        }
        service.remote(kind).expect(queries);
        forEach(queries, "Read", query -> read(query).ifPresent(spec -> take(query.address(), spec)));
    }

    private List<Address> discover(Kind kind) {
        if (kind.has(Capability.OVERLAY)) {
            return scope.tables().stream()
                    .flatMap(id -> nativeTables(id).stream())
                    .map(id -> new Address(kind.prefix(), id))
                    .toList();
        }
        List<Address> found = service.remote(kind).discover(scope.instances());
        if (kind.has(Capability.HOLDS_TABLES)) {
            for (String instance : scope.instances()) {
                if (found.stream().noneMatch(database -> database.scope().equals(instance))) {
                    importer.problem(
                            "The instance " + quote(instance) + " has no databases. Check dataworks.instances.");
                }
            }
        }
        return found;
    }

    private List<String> nativeTables(String id) {
        if (id.contains("-table:")) {
            return List.of(id);
        }
        Call call = Call.get("ListTables").inQuery("ParentMetaEntityId", id);
        List<Node> tables = service.client().pages().list(call, "Tables");
        if (tables.isEmpty()) {
            noTablesIn(id);
        }
        return tables.stream().map(table -> table.text("Id")).toList();
    }

    private boolean needsReading(Address address, Set<Address> scripted) {
        if (scripted.contains(address)) {
            importer.note("Left out " + address
                    + ": it was built from a FileSpec, which no call returns. Import that with dataworks.from.");
            return false;
        } else if (importer.find(address).isEmpty()) {
            return true;
        } else if (!checkpoint.has(address) && estate.managedSpec(address).isKnown()) {
            return true;
        } else if (estate.find(address).isEmpty()) {
            importer.note(address + " is declared for other environments only. Add " + environment.name()
                    + " to them to adopt it here.");
        }
        noteIfExternal(address);
        importer.skip();
        return false;
    }

    /** Someone who asks for a resource expects to manage it, and a table is external when its database is. */
    private void noteIfExternal(Address address) {
        if (importer.find(address).filter(Resource::external).isPresent()) {
            String tables =
                    Kinds.has(address, Capability.HOLDS_TABLES) ? ", as are its tables unless they say otherwise" : "";
            importer.note(address + " was asked for, but is declared external" + tables
                    + ". Remove external: true to manage it.");
        }
    }

    private Query query(Address address) {
        Node declared = estate.managedSpec(address);
        return declared.isKnown()
                ? new Query(address, "", Scalar.ABSENT, List.of(declared), Query.Purpose.PLAN)
                : new Query(address, "", Scalar.ABSENT, List.of(), Query.Purpose.IMPORT);
    }

    private Optional<Mapping> read(Query query) {
        try {
            Optional<Mapping> spec = service.read(query).map(Live::spec);
            if (spec.isEmpty() && scope.tables().contains(query.address().path())) {
                noSuchTable(query.address().path());
            } else if (spec.isEmpty()) {
                importer.note("Left out " + query.address() + ": it no longer exists.");
            }
            return spec;
        } catch (Obstacle e) {
            importer.problem("Cannot import " + query.address() + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private void take(Address address, Mapping spec) {
        Kind kind = Kinds.of(address);
        Optional<Resource> declared = importer.find(address);
        if (declared.isPresent() && importer.mode.updates() && kind.has(Capability.HOLDS_ROWS)) {
            importer.update(address, SourceTable.of(address, spec, true), List.of(), Scalar.ABSENT);
        } else if (declared.isPresent()) {
            importer.compare(declared.get(), spec);
        } else if (kind.has(Capability.OVERLAY)) {
            Mapping annotations = Tidying.plain(kind, Tidied.of(kind).tidy(spec, Estate.of(List.of())));
            if (!annotations.isEmpty()) {
                write(address, spec, Scalar.ABSENT);
            }
        } else {
            // A table would inherit that its database is external, which is not meant for one picked by dataworks.only.
            boolean picked = kind.has(Capability.HOLDS_ROWS)
                    && !scope.only().isAll()
                    && kind.parent(address)
                            .flatMap(this::provide)
                            .filter(Resource::external)
                            .isPresent();
            write(address, spec, picked ? Scalar.of(false) : Scalar.ABSENT);
        }
    }

    private void write(Address address, Mapping spec, Node external) {
        Kind kind = Kinds.of(address);
        for (Address needed : kind.dependencies(address, spec)) {
            if (!Kinds.has(needed, Capability.OPTIONAL) && provide(needed).isEmpty()) {
                importer.note("Left out " + address + ": it refers to " + needed + ", which was left out.");
                return;
            }
        }
        Node environments = NewFiles.environments(kind, environment, project.settings());
        Mapping directives = Mapping.of(Keys.ENVIRONMENTS, environments).with(Keys.EXTERNAL, external);
        importer.write(address, spec, directives);
        if (!importer.mode.checksOnly()) {
            checkpoint.add(address);
        }
    }

    /** What is referred to and was not asked for is declared as someone else's. */
    private synchronized Optional<Resource> provide(Address needed) {
        if (importer.find(needed).isEmpty() && importer.claim(needed)) {
            read(query(needed)).ifPresent(spec -> write(needed, spec, Scalar.of(true)));
            if (importer.find(needed).isPresent()) {
                importer.note(needed
                        + " is referred to and was not asked for, so it has external: true. Remove that to manage it.");
            }
        }
        return importer.find(needed);
    }

    /** No call lists lineage, so it is looked for around what is managed here, and around the native tables that were asked for. */
    private void importLineage(Kind kind) {
        if (scope.lineage() == ImportScope.Depth.NONE) {
            return;
        }
        List<Resource> resources = importer.resources();
        Stream<String> managed = resources.stream().filter(this::isManagedHere).flatMap(this::lineageEnds);
        Stream<String> asked = selected.stream()
                .filter(address -> Kinds.has(address, Capability.OVERLAY))
                .map(Address::path);
        List<String> ids = Stream.concat(managed, asked).distinct().toList();
        if (!ids.isEmpty()) {
            String more = scope.lineage() == ImportScope.Depth.COLUMNS
                    ? ""
                    : "; -Ddataworks.lineage=columns adds their columns";
            importer.log.info("Lineage: looking around " + count(ids.size(), "object") + more + ".");
        }
        Function<Mapping, String> keyOf =
                spec -> AttachedToOthers.of(kind).carriedAs(spec).orElseThrow();
        Map<String, Mapping> found = new ConcurrentSkipListMap<>();
        forEach(ids, "Looked around", id -> {
            service.remote(kind).around(id, importer::note).forEach(spec -> found.put(keyOf.apply(spec), spec));
        });
        Map<String, Address> declared = new HashMap<>();
        resources.stream()
                .filter(resource -> Kinds.of(resource.address()).equals(kind))
                .forEach(resource -> declared.putIfAbsent(keyOf.apply(resource.spec()), resource.address()));
        Function<Mapping, String> task = spec -> taskOf(spec).toLowerCase(Locale.ROOT);
        Map<String, Long> uses = found.values().stream().collect(groupingBy(task, Collectors.counting()));
        found.forEach((key, spec) -> {
            // A relationship has no name. It takes that of its task, with a mark where that would not tell it from
            // another.
            var plain = new Address(kind.prefix(), taskOf(spec));
            boolean needsMark =
                    uses.getOrDefault(task.apply(spec), 0L) > 1 || plain.path().isEmpty() || importer.isTaken(plain);
            Address address = declared.getOrDefault(
                    key, needsMark ? new Address(kind.prefix(), Names.marked(plain.path(), key)) : plain);
            if (scope.only().test(address)) {
                selected.add(address);
                take(address, spec);
            }
        });
    }

    /** In the case in which it was read. */
    private static String taskOf(Mapping spec) {
        return new LineageSpec(spec).task().id().text();
    }

    /** The ids of a resource at which relationships may end. */
    private Stream<String> lineageEnds(Resource resource) {
        Address address = resource.address();
        boolean overlay = Kinds.has(address, Capability.OVERLAY);
        if (!overlay && !Kinds.has(address, Capability.HOLDS_LINEAGE)) {
            return Stream.empty();
        }
        String id = overlay ? address.path() : Ids.of(address);
        Stream<String> columns =
                new ResourceSpec(resource.spec()).columns().names().stream().map(name -> Ids.column(id, name));
        return scope.lineage() == ImportScope.Depth.COLUMNS ? Stream.concat(Stream.of(id), columns) : Stream.of(id);
    }

    /** Imported in this run, or declared for this environment. */
    private boolean isManagedHere(Resource resource) {
        return !resource.external()
                && (!Importer.isInFiles(resource)
                        || estate.managedSpec(resource.address()).isKnown());
    }
}
