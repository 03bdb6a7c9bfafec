package dev.metaplan.dataworks.goal.shared;

import dev.metaplan.dataworks.analysis.change.Judge;
import dev.metaplan.dataworks.analysis.change.Outcome;
import dev.metaplan.dataworks.deploy.plan.Plan;
import dev.metaplan.dataworks.deploy.plan.Planned;
import dev.metaplan.dataworks.deploy.plan.Planner;
import dev.metaplan.dataworks.deploy.run.Deployer;
import dev.metaplan.dataworks.deploy.run.Result;
import dev.metaplan.dataworks.emulator.Console;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.NotInConsole;
import dev.metaplan.dataworks.model.estate.Only;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.datasource.DataSources;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.LineageSpec;
import dev.metaplan.dataworks.remote.ledger.Branch;
import dev.metaplan.dataworks.remote.ledger.Header;
import dev.metaplan.dataworks.remote.ledger.Lease;
import dev.metaplan.dataworks.remote.ledger.Ledger;
import dev.metaplan.dataworks.remote.ledger.Run;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.finding.Log;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;

/** Gives the emulator what a project takes to exist already: data sources, native tables and external resources. */
public final class EmulatorStandIns {

    private EmulatorStandIns() {}

    public static void provide(ServiceAccess target, Environment environment, Estate estate, Invocation invocation) {
        target.emulator().map(Emulator::console).ifPresent(console -> {
            for (Resource resource : estate.managed()) {
                var spec = new JobSpec(resource.spec());
                spec.dataSources().forEach((name, type) -> {
                    if (Stream.of(DataSources.prod(name), DataSources.dev(name))
                            .allMatch(side -> estate.managedSpec(side).isAbsent())) {
                        console.addDataSource(
                                Long.parseLong(environment.projectId()), name, type.toLowerCase(Locale.ROOT));
                    }
                });
                for (String key : List.of(Keys.ID, LineageSpec.SRC_ENTITY, LineageSpec.DST_ENTITY)) {
                    addNative(console, resource.spec().text(key), spec.columns().names());
                }
            }
            deployAsAnotherTeam(externalsInUse(estate), target, invocation);
        });
    }

    /** Adds the table that the id of a native table or column names. False if it is no such id. */
    public static boolean addNative(Console console, String nativeId, List<String> columns) {
        Optional<NativeIds.Parts> parts = NativeIds.parse(nativeId);
        parts.ifPresent(id -> console.addNativeTable(
                id.tableId(), id.column().isEmpty() ? columns : Lists.plus(columns, id.column())));
        return parts.isPresent();
    }

    private static List<Resource> externalsInUse(Estate estate) {
        Map<Address, Resource> found = new HashMap<>();
        Deque<Resource> users =
                new ArrayDeque<>(estate.all().size() == estate.managed().size() ? List.of() : estate.managed());
        while (!users.isEmpty()) {
            Resource user = users.pop();
            for (Address needed : Kinds.of(user.address()).dependencies(user.address(), user.spec())) {
                estate.find(needed)
                        .filter(external -> external.external() && !Kinds.has(needed, Capability.OPTIONAL))
                        .map(external -> new Resource(needed, external.spec().without(Keys.PROTECT), false))
                        .filter(external -> found.putIfAbsent(needed, external) == null)
                        .ifPresent(users::push);
            }
        }
        return List.copyOf(found.values());
    }

    /** With a ledger that is thrown away, this adopts and updates what is there, and never deletes. */
    private static void deployAsAnotherTeam(List<Resource> resources, ServiceAccess target, Invocation invocation) {
        if (resources.isEmpty()) {
            return;
        }
        try (var repository = new InMemoryRepository(new DfsRepositoryDescription())) {
            var ledger = new Ledger(new Branch.Local(repository, Keys.EXTERNAL));
            Log quiet = Log.SILENT;
            var run = new Run("", "", List.of());
            Lease lease =
                    Lease.acquire(ledger, ledger.read(quiet), Header.Target.NONE, run, invocation.timing(), quiet);
            Judge judge = Judge.of(Estate.of(resources), Consent.parse("overwrite:**,replace:**"), address -> false);
            var options = new Planner.Options(false, false, Only.of(""), NotInConsole.NOWHERE, List.of(), any -> false);
            var planner = new Planner(target.service(Keys.EXTERNAL, call -> {}), lease.start(), judge, options, quiet);
            List<Planned> possible = planner.plan().items().stream()
                    .filter(item -> !item.change().isRefused())
                    .toList();
            for (Result result : Deployer.begin(new Plan(possible, 0, List.of()), planner, lease, () -> false)
                    .run()) {
                if (result.outcome() != Outcome.APPLIED) {
                    String what = result.change().address() + ": " + result.error();
                    invocation.warn("The emulator has no stand-in for the external " + what);
                }
            }
        }
    }
}
