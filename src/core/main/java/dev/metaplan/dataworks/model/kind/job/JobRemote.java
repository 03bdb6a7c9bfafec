package dev.metaplan.dataworks.model.kind.job;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.model.call.Intent;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Lookup;
import dev.metaplan.dataworks.model.call.Obstacle;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.call.Receipt;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.RunState;
import dev.metaplan.dataworks.model.call.Runner;
import dev.metaplan.dataworks.model.call.Session;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Credential;
import dev.metaplan.dataworks.model.kind.datasource.DataSources;
import dev.metaplan.dataworks.model.spec.JobSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The calls for jobs. A job is known by its name; the id is the service's and changes with each replacement. */
final class JobRemote implements Remote {
    private static final JobKind KIND = new JobKind();

    private final Session session;
    private final WorkspaceLists workspace;
    private final JobRunner runner;
    private final AlarmCalls alarms;
    private final LateCreateWait lateCreates;

    JobRemote(Session session) {
        this.session = session;
        this.workspace = new WorkspaceLists(session);
        this.runner = new JobRunner(session);
        this.alarms = new AlarmCalls(session);
        this.lateCreates = new LateCreateWait(session.timing());
    }

    @Override
    public Optional<Live> read(Query query) {
        String name = query.address().path();
        boolean verifying = query.purpose() == Query.Purpose.VERIFY;
        if (verifying && !query.id().isEmpty()) {
            return get(query.id(), query);
        } else if (query.purpose() == Query.Purpose.RESUME) {
            lateCreates.await(look -> workspace.jobs(look > 1), jobs -> jobs.containsKey(name));
        }
        List<String> ids = List.copyOf(workspace.jobs(verifying).getOrDefault(name, Set.of()));
        if (ids.size() > 1) {
            throw new Obstacle("The workspace has " + ids.size() + " jobs of this name, with the ids "
                    + String.join(", ", ids) + ". Delete all but one in the console.");
        } else if (ids.isEmpty()) {
            return query.id().isEmpty() ? Optional.empty() : get(query.id(), query);
        }
        // "Not found" is an undocumented code, so it is believed only when the list agrees.
        Optional<Live> found = get(ids.get(0), query);
        BooleanSupplier listed =
                () -> workspace.jobs(true).getOrDefault(name, Set.of()).contains(ids.get(0));
        for (int look = 1; found.isEmpty() && listed.getAsBoolean(); look++) {
            if (look >= Timing.LOOKS) {
                throw new Obstacle("ListDIJobs shows this job with the id " + ids.get(0)
                        + ", but GetDIJob does not find it. Run again, or look at it in the console.");
            }
            session.timing().backOff(look);
            found = get(ids.get(0), query);
        }
        return found;
    }

    private Optional<Mapping> find(String id) {
        BooleanSupplier listed = () -> workspace.jobs(true).values().stream().anyMatch(ids -> ids.contains(id));
        return session.client().find(runner.get(id, true), "PagingInfo", listed);
    }

    private Optional<Live> get(String id, Query query) {
        return find(id).map(job -> {
            Map<String, Mapping> rules = query.purpose() == Query.Purpose.RESUME
                    ? lateCreates.await(look -> alarms.list(id, query.purpose()), found -> hasEveryAlarm(found, query))
                    : alarms.list(id, query.purpose());
            Node rulesRead = rules.isEmpty() ? Scalar.ABSENT : Sequence.of(List.copyOf(rules.values()));
            Mapping spec = JobWire.read(job).with(JobSpec.ALARM_RULES, rulesRead);
            Map<String, String> names = new LinkedHashMap<>();
            rules.forEach((ruleId, rule) -> names.put(ruleId, rule.text(Keys.NAME)));
            RunState state = JobRunner.stateOf(job);
            List<String> losses = state == RunState.NEVER_STARTED
                    ? List.of()
                    : List.of("the job's sync position and run history: a new job starts from the beginning");
            // No generation: alarms are deleted before their job, so the same job may no longer have all that was
            // saved.
            return new Live(id, concealed(spec, query), "", state, losses, names);
        });
    }

    private static boolean hasEveryAlarm(Map<String, Mapping> found, Query query) {
        List<String> names =
                found.values().stream().map(alarm -> alarm.text(Keys.NAME)).toList();
        return query.mentioned().stream()
                .flatMap(spec -> new JobSpec(spec).alarms().names().stream())
                .allMatch(names::contains);
    }

    private Mapping concealed(Mapping live, Query query) {
        Map<String, List<String>> declared = query.mentioned().stream()
                .flatMap(spec -> KIND.credentials(spec.asMapping()).stream())
                .filter(credential -> !(credential.value() instanceof Hidden))
                .collect(groupingBy(
                        Credential::place,
                        Collectors.mapping(credential -> credential.value().text(), toList())));
        return KIND.mapCredentials(
                live,
                credential -> session.secrets()
                        .conceal(credential.value(), declared.getOrDefault(credential.place(), List.of())));
    }

    private Mapping revealed(Mapping spec) {
        return KIND.mapCredentials(spec, credential -> session.secrets().reveal(credential.value()));
    }

    @Override
    public int readCost(Node spec) {
        return 2;
    }

    @Override
    public Call create(List<Resource> batch) {
        Resource job = batch.get(0);
        return JobWire.create(session.projectId(), job.address().path(), revealed(createdPart(job.spec())));
    }

    @Override
    public Mapping createdPart(Mapping spec) {
        return spec.without(JobSpec.ALARM_RULES);
    }

    @Override
    public Receipt receipt(Mapping reply, Address address) {
        return Receipt.of(WorkspaceLists.idOf(reply));
    }

    @Override
    public List<Step> update(Update edit) {
        Mapping target = revealed(edit.target());
        List<Step> steps = new ArrayList<>();
        if (JobRunner.needsStop(edit.changes())) {
            steps.add(Step.of(JobWire.update(session.projectId(), edit.live().id(), target)));
        }
        steps.addAll(alarms.update(edit, target));
        return steps;
    }

    @Override
    public List<Call> delete(List<Live> batch) {
        Live job = batch.get(0);
        Call delete = Call.get("DeleteDIJob").inQuery("Id", job.id()).inQuery("ProjectId", session.projectId());
        return Lists.plus(
                job.parts().keySet().stream()
                        .map(alarm -> AlarmCalls.delete(job.id(), alarm))
                        .toList(),
                delete);
    }

    @Override
    public List<String> obstacles(Intent intent) {
        List<String> obstacles = new ArrayList<>();
        if (intent.target().isEmpty()) {
            return obstacles;
        }
        intent.live().ifPresent(live -> {
            if (workspace.isScripted(live.id())) {
                obstacles.add(
                        "This job was built from a FileSpec, which cannot be read back and would be overwritten. Give the file's job another name, or delete this one in the console.");
            }
            if (Set.copyOf(live.parts().values()).size() < live.parts().size()) {
                obstacles.add("Two of its alarm rules have the same name. Rename or delete one in the console.");
            }
        });
        new JobSpec(intent.target()).dataSources().forEach((name, type) -> {
            if (Stream.of(DataSources.prod(name), DataSources.dev(name)).noneMatch(intent.writtenFirst())) {
                workspace.problemWith(name, type).ifPresent(obstacles::add);
            }
        });
        if (intent.creates()) {
            for (Credential credential : KIND.credentials(intent.target())) {
                if (credential.value() instanceof Hidden) {
                    obstacles.add(
                            "The credential in " + credential.place()
                                    + " is in no file, and the ledger holds no secrets, so it would be lost. Declare it with ${secret.NAME}, or remove it in the console.");
                }
            }
        }
        return obstacles;
    }

    @Override
    public List<String> cautions(Intent intent) {
        List<String> cautions = new ArrayList<>();
        new JobSpec(intent.target()).dataSources().forEach((name, type) -> {
            workspace.doubtAbout(name, type).ifPresent(cautions::add);
            boolean onlyDev = workspace.lacksProdEntry(name)
                    || (intent.writtenFirst().test(DataSources.dev(name))
                            && workspace.problemWith(name, type).isPresent());
            if (onlyDev && !intent.writtenFirst().test(DataSources.prod(name))) {
                cautions.add("The data source " + quote(name) + " has no Prod entry, which the job may need.");
            }
        });
        return cautions;
    }

    /** No list shows a job's data sources, so each job is read. One that cannot be read fails the plan. */
    @Override
    public Map<String, Address> users(Address used) {
        Map<String, Address> users = new TreeMap<>();
        if (used.prefix().equals(DataSources.PREFIX) && workspace.servesJobs(used)) {
            workspace
                    .jobs(true)
                    .forEach((name, ids) -> ids.stream()
                            .filter(id -> names(id, used.segment(0)))
                            .forEach(id -> users.put(id, new Address(JobKind.PREFIX, name))));
        }
        return users;
    }

    /** A job that was built from a FileSpec may not read back in the usual form. Then any mention counts. */
    private boolean names(String id, String dataSource) {
        return find(id).filter(job -> {
                    Set<String> named =
                            new JobSpec(JobWire.read(job)).dataSources().keySet();
                    return named.isEmpty()
                            ? Pattern.compile("\\b" + Pattern.quote(dataSource) + "\\b")
                                    .matcher(Json.write(job))
                                    .find()
                            : named.stream().anyMatch(dataSource::equalsIgnoreCase);
                })
                .isPresent();
    }

    @Override
    public Optional<Runner> runner() {
        return Optional.of(runner);
    }

    @Override
    public List<Address> discover(List<String> instances) {
        return session.projectId().isEmpty()
                ? List.of()
                : workspace.jobs(false).keySet().stream()
                        .map(name -> new Address(JobKind.PREFIX, name))
                        .toList();
    }

    @Override
    public Set<Address> scripted() {
        Call call = WorkspaceLists.listJobs(session.projectId(), "FILESPEC");
        return session.client().pages().list(call, "DIJobs").stream()
                .map(job -> new Address(JobKind.PREFIX, job.text("JobName")))
                .collect(toSet());
    }

    @Override
    public List<Lookup> lookups(String name) {
        String id = Integer.toString(Integer.MAX_VALUE);
        return List.of(
                Lookup.list("ListDIJobs", "ProjectId", session.projectId()),
                Lookup.list("ListDataSources", "ProjectId", session.projectId()),
                new Lookup(runner.get(id, false), "PagingInfo"),
                Lookup.list("ListDIAlarmRules", "JobId", id));
    }
}
