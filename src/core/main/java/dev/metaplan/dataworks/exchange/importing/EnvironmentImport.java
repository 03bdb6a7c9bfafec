package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.deploy.plan.Progress;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.exchange.edit.Tidying;
import dev.metaplan.dataworks.model.call.Lister;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Obstacle;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.Tidied;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.LineageSpec;
import dev.metaplan.dataworks.remote.api.ApiException;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.finding.Log;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Imports what is live, a kind at a time. A file is written after all that it refers to, so a stopped run leaves a valid project. */
public final class EnvironmentImport {
    private final Service service;
    private final Environment environment;
    private final Project project;
    private final ImportScope scope;
    private final Importer importer;
    private final Checkpoint checkpoint;
    private final Log log;
    private final Set<Address> selected = new HashSet<>();

    public EnvironmentImport(
            Service service,
            Environment environment,
            Project project,
            ImportScope scope,
            Importer importer,
            Checkpoint checkpoint,
            Log log) {
        this.service = service;
        this.environment = environment;
        this.project = project;
        this.scope = scope;
        this.importer = importer;
        this.checkpoint = checkpoint;
        this.log = log;
    }

    public void run() {
        for (Kind kind : Kinds.DEPLOYED) {
            try {
                if (scope.mayInclude(kind) && (environment.catalog() || kind.has(Capability.IN_WORKSPACE))) {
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
        } else if (scope.instances().isEmpty() && scope.only().isEmpty()) {
            log.info(
                    "No call lists instances. Name them in dataworks.instances for their databases and tables, and native tables in dataworks.tables.");
        }
    }

    private void importKind(Kind kind) {
        if (kind instanceof LineageKind) {
            importLineage();
            return;
        }
        List<Address> found = discover(kind).stream()
                .distinct()
                .sorted()
                .filter(scope::includes)
                .toList();
        selected.addAll(found);
        Set<String> scripted = kind instanceof JobKind && !found.isEmpty() ? scriptedJobs() : Set.of();
        List<Query> queries = found.stream()
                .filter(address -> importer.claim(address) && needsReading(address, scripted))
                .map(this::query)
                .toList();
        if (!found.isEmpty()) {
            log.info(kind.name() + ": found " + found.size() + ", reading " + queries.size() + ".");
        }
        service.remote(kind).expect(queries);
        var progress = new Progress(log, service.timing().clock(), "Read", queries.size());
        service.client().workers().map(queries, query -> {
            read(query).ifPresent(spec -> take(query.address(), spec));
            progress.advance();
            return query;
        });
    }

    private List<Address> discover(Kind kind) {
        if (kind.has(Capability.OVERLAY)) {
            return scope.tables().stream()
                    .flatMap(id -> nativeTables(id).stream())
                    .map(id -> new Address(kind.prefix(), id))
                    .toList();
        }
        List<Address> found = Lister.of(service.remote(kind)).discover(scope.instances());
        if (kind.prefix().equals(Catalog.DATABASE)) {
            scope.instances().stream()
                    .filter(instance -> found.stream()
                            .noneMatch(database -> database.scope().equals(instance)))
                    .forEach(instance -> importer.problem(
                            "The instance " + quote(instance) + " has no databases. Check dataworks.instances."));
        }
        return found;
    }

    private List<String> nativeTables(String id) {
        List<String> tables = id.contains("-table:")
                ? List.of(id)
                : list(Call.get("ListTables", Call.Nature.READ).inQuery("ParentMetaEntityId", id), "Tables", "Id");
        if (tables.isEmpty()) {
            importer.problem(quote(id) + " has no tables. Check dataworks.tables.");
        }
        return tables;
    }

    private Set<String> scriptedJobs() {
        return Set.copyOf(list(
                Call.get("ListDIJobs", Call.Nature.READ)
                        .inQuery("ProjectId", environment.projectId())
                        .inQuery("SpecType", "FILESPEC"),
                "DIJobs",
                "JobName"));
    }

    private List<String> list(Call call, String key, String field) {
        return service.client().pages().list(call, key).stream()
                .map(item -> item.text(field))
                .toList();
    }

    private boolean needsReading(Address address, Set<String> scripted) {
        if (scripted.contains(address.path())) {
            importer.note("Left out " + address
                    + ": it was built from a FileSpec, which no call returns. Import that with dataworks.from.");
            return false;
        } else if (importer.find(address).isEmpty()) {
            return true;
        } else if (!checkpoint.has(address) && declaredHere(address).isKnown()) {
            return true;
        } else if (project.estate(environment.name()).find(address).isEmpty()) {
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
            importer.note(address + " was asked for, but is declared external"
                    + (address.prefix().equals(Catalog.DATABASE) ? ", as are its tables unless they say otherwise" : "")
                    + ". Remove external: true to manage it.");
        }
    }

    private Node declaredHere(Address address) {
        return project.estate(environment.name()).managedSpec(address);
    }

    private Query query(Address address) {
        Node declared = declaredHere(address);
        return declared.isKnown()
                ? new Query(address, "", Scalar.ABSENT, List.of(declared), Query.Purpose.PLAN)
                : new Query(address, "", Scalar.ABSENT, List.of(), Query.Purpose.IMPORT);
    }

    private Optional<Mapping> read(Query query) {
        try {
            Optional<Mapping> spec = service.read(query).map(Live::spec);
            if (spec.isEmpty() && scope.tables().contains(query.address().path())) {
                importer.problem("There is no table " + quote(query.address().path()) + ". Check dataworks.tables.");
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
        if (declared.isPresent()
                && importer.mode().updates()
                && address.prefix().equals(Catalog.TABLE)) {
            importer.update(address, SourceTable.of(address, spec, true));
        } else if (declared.isPresent()) {
            importer.compare(declared.get(), spec);
        } else if (kind.has(Capability.OVERLAY)) {
            Mapping annotations = Tidying.plain(kind, Tidied.of(kind).tidy(spec, Estate.of(List.of())));
            if (!annotations.isEmpty()) {
                write(address, spec, Scalar.ABSENT);
            }
        } else {
            // A table would inherit that its database is external, which is not meant for one picked by dataworks.only.
            boolean picked = address.prefix().equals(Catalog.TABLE)
                    && !scope.only().isEmpty()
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
            if (provide(needed).isEmpty()) {
                importer.note("Left out " + address + ": it refers to " + needed + ", which was left out.");
                return;
            }
        }
        importer.write(
                address,
                spec,
                Mapping.empty()
                        .with(Keys.ENVIRONMENTS, NewFiles.environments(kind, environment, project.settings()))
                        .with(Keys.EXTERNAL, external));
        if (!importer.mode().checksOnly()) {
            checkpoint.add(address);
        }
    }

    /** What is referred to and was not asked for is declared as someone else's. */
    private synchronized Optional<Resource> provide(Address needed) {
        if (importer.find(needed).isEmpty() && importer.claim(needed)) {
            read(query(needed)).ifPresent(spec -> write(needed, spec, Scalar.of(true)));
            importer.find(needed)
                    .ifPresent(
                            resource -> importer.note(
                                    needed
                                            + " is referred to and was not asked for, so it has external: true. Remove that to manage it."));
        }
        return importer.find(needed);
    }

    private void importLineage() {
        if (scope.lineage() == ImportScope.Depth.NONE) {
            return;
        }
        List<Resource> resources = importer.resources();
        List<String> ids = Stream.concat(
                        resources.stream()
                                .filter(this::isManagedHere)
                                .flatMap(resource -> LiveLineage.ends(resource, scope.lineage())),
                        selected.stream()
                                .filter(address -> Kinds.of(address).has(Capability.OVERLAY))
                                .map(Address::path))
                .distinct()
                .toList();
        if (!ids.isEmpty()) {
            log.info("Lineage: looking around " + count(ids.size(), "object")
                    + (scope.lineage() == ImportScope.Depth.COLUMNS
                            ? "."
                            : "; -Ddataworks.lineage=columns adds their columns."));
        }
        var lineage = new LiveLineage(service.client(), importer);
        var progress = new Progress(log, service.timing().clock(), "Looked around", ids.size());
        Map<String, Mapping> found = new TreeMap<>();
        service.client()
                .workers()
                .map(ids, id -> {
                    List<Mapping> specs = lineage.around(id);
                    progress.advance();
                    return specs;
                })
                .forEach(specs -> specs.forEach(spec -> found.put(LiveLineage.key(spec), spec)));
        Map<String, Address> declared = resources.stream()
                .filter(resource -> resource.address().prefix().equals(LiveLineage.KIND.prefix()))
                .collect(toMap(
                        resource -> LiveLineage.key(resource.spec()), Resource::address, (first, second) -> first));
        Function<Mapping, String> task =
                spec -> new LineageSpec(spec).task().id().text().toLowerCase(Locale.ROOT);
        Map<String, Long> uses = found.values().stream().collect(groupingBy(task, Collectors.counting()));
        found.forEach((key, spec) -> {
            Address address =
                    declared.getOrDefault(key, lineage.address(spec, uses.getOrDefault(task.apply(spec), 0L) > 1));
            if (scope.includes(address)) {
                selected.add(address);
                take(address, spec);
            }
        });
    }

    /** Imported in this run, which leaves it without a position, or declared for this environment. */
    private boolean isManagedHere(Resource resource) {
        return !resource.external()
                && (resource.spec().span().equals(Span.NONE)
                        || declaredHere(resource.address()).isKnown());
    }
}
