package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.deploy.plan.Planned;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.call.Live;
import dev.metaplan.dataworks.model.call.Obstacle;
import dev.metaplan.dataworks.model.call.Query;
import dev.metaplan.dataworks.model.call.Receipt;
import dev.metaplan.dataworks.model.call.Remote;
import dev.metaplan.dataworks.model.call.Step;
import dev.metaplan.dataworks.model.call.Update;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.remote.api.ApiException;
import dev.metaplan.dataworks.remote.api.Call;
import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.Comparison;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.compare.Versions;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.schema.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes one object and reads it back until it is as planned. It is used by one thread at a time. */
final class Writer {
    private static final int WRITE_ATTEMPTS = 3;

    private final Planned item;
    private final Service service;
    private final Remote remote;
    private final Predicate<String> mayGiveUp;
    private final List<String> lost = new ArrayList<>();
    private Optional<Live> live;
    private Query query;
    private Mapping target;
    private List<Node> ours;
    private List<Node> presumed;

    /** @param mayGiveUp whether a carried value that the service refuses may be left out */
    Writer(Planned item, Service service, Predicate<String> mayGiveUp) {
        this.mayGiveUp = mayGiveUp;
        this.item = item;
        this.service = service;
        this.remote = service.remote(item.address());
        this.live = item.live();
        this.target = item.target();
        this.presumed = item.presumed();
        // What the plan saw may be written over: any consent that this needs has been given.
        this.ours = Lists.concat(
                live.map(Live::spec).stream().toList(), item.entry().versions());
        List<Node> mentioned = Lists.concat(List.of(target), ours);
        this.query = new Query(
                item.address(), live.map(Live::id).orElse(""), item.query().settled(), mentioned, Query.Purpose.VERIFY);
    }

    Planned item() {
        return item;
    }

    Address address() {
        return item.address();
    }

    /** The object as last seen. */
    Optional<Live> live() {
        return live;
    }

    /** The planned change, with the carried values that the service would not take back. */
    Change change() {
        return item.change().with(Remark.Topic.LOST, lost);
    }

    /** The object now, provided that it would run as it did or as it should. Half a definition could ruin a destination. */
    Live asBeforeOrAsPlanned() {
        Live now = look().orElseThrow(() -> new Failure("it does not exist now"));
        List<Node> known = Lists.concat(ours, item.entry().versions());
        Predicate<Node> runsAs = spec -> {
            var versions = new Versions(Lists.concat(List.of(spec, target), known), List.of(spec), spec, now.spec());
            return spec.isKnown()
                    && !Reviewed.of(item.kind())
                            .interrupts(
                                    Comparison.of(item.kind().shape(), versions).changes());
        };
        // After an unfinished deploy, what the plan read may itself be half written.
        Node before = item.entry().pending().isPresent() ? item.entry().applied() : item.liveSpec();
        if (!runsAs.test(target) && !runsAs.test(before)) {
            throw new Failure("it is neither as it was nor as the file says");
        }
        return now;
    }

    /** Looks until the object is gone. If the call's fate is unclear, it is sent again for whatever is still there. */
    void confirmDeleted(Receipt receipt) {
        Optional<Failure> last = receipt.problem();
        for (int look = 1; isStillThere(last.isEmpty()); look++) {
            if (last.filter(failure -> !isUnclear(failure) && !isNotFound(failure))
                    .isPresent()) {
                throw last.get();
            } else if (look >= Timing.LOOKS) {
                throw last.<Failure>map(failure -> new Unverified(String.valueOf(failure.getMessage())))
                        .orElseGet(() -> new Failure("The service accepted the deletion, but it is still there"));
            }
            service.timing().backOff(look);
            if (last.isPresent()) {
                last = send(remote.delete(List.of(live.orElseThrow())));
            }
        }
    }

    /** After an accepted deletion, a refusal to read it is the service's way of saying so, whatever a lagging list shows. */
    private boolean isStillThere(boolean accepted) {
        try {
            return look().isPresent();
        } catch (Unverified e) {
            if (!accepted
                    || !(e.getCause() instanceof ApiException refusal
                            && refusal.isUnexplained()
                            && !isUnclear(refusal))) {
                throw e;
            }
            live = Optional.empty();
            return false;
        }
    }

    private Optional<Failure> send(List<Call> calls) {
        try {
            calls.forEach(service.client()::call);
            return Optional.empty();
        } catch (ApiException e) {
            return Optional.of(e);
        }
    }

    /** Finds the object after its create call, which is never sent again. */
    void confirmCreated(Receipt receipt) {
        Optional<Failure> problem = receipt.problem();
        Optional<Failure> refusal = problem.filter(failure -> !isUnclear(failure));
        // An interrupted run may have created it so shortly before the plan that the plan did not see it.
        boolean mayBeOurs = item.live().isEmpty() && item.entry().mark().creates();
        if (refusal.isPresent() && !mayBeOurs) {
            throw refusal.get();
        }
        List<Node> earlier =
                Lists.concat(List.of(Scalar.ABSENT, item.entry().mark().carried()), ours);
        ours = refusal.isEmpty() ? List.of(Scalar.ABSENT) : earlier;
        presumed = refusal.isEmpty() ? List.of(target) : presumed;
        List<Node> mentioned = refusal.isEmpty() ? List.of(target) : query.mentioned();
        query = new Query(item.address(), receipt.id(), Scalar.ABSENT, mentioned, Query.Purpose.VERIFY);
        if (!service.timing().lookUntil(() -> isFound(refusal), found -> found)) {
            throw refusal.orElseGet(() -> new Unverified(problem.map(failure -> failure.getMessage() + ", and it")
                            .orElse("The service accepted its creation, but it")
                    + " cannot be found. The next deploy looks again before creating it."));
        }
        query = new Query(item.address(), live.orElseThrow().id(), Scalar.ABSENT, mentioned, Query.Purpose.VERIFY);
    }

    /** If the look fails too, the refusal says more. */
    private boolean isFound(Optional<Failure> refusal) {
        try {
            return look().isPresent();
        } catch (Unverified e) {
            throw refusal.orElse(e);
        }
    }

    /** Writes all that need not wait for other resources, and says whether that was everything. */
    boolean writeInterim() {
        Mapping interim = remote.interim(live.orElseThrow().spec(), target);
        boolean whole = interim.equals(target);
        converge(interim);
        ours = Lists.plus(ours, interim);
        return whole;
    }

    /** Looks first, because a neighbour may have put back the lineage that they share. */
    void writeRest() {
        look();
        converge(target);
    }

    private void converge(Mapping start) {
        Mapping goal = start;
        boolean accepted = false;
        int attempts = 0;
        Optional<ApiException> unclear = Optional.empty();
        for (int look = 0; ; look++) {
            Optional<Comparison> comparison = compare(goal);
            List<FieldChange> differences = comparison.map(Comparison::written).orElse(List.of());
            if (comparison.isPresent() && differences.isEmpty()) {
                return;
            } else if (look >= Timing.LOOKS) {
                throw unclear.<Failure>map(e -> new Unverified(String.valueOf(e.getMessage())))
                        .orElseGet(() -> didNotTake(differences));
            } else if (look > 0) {
                service.timing().backOff(look);
            }
            boolean writable = comparison.isPresent()
                    && differences.stream().allMatch(field -> field.effect() == Effect.UPDATE && !field.overwrites());
            if (writable && !accepted && attempts++ < WRITE_ATTEMPTS) {
                try {
                    Mapping merged = comparison.get().target();
                    goal = apply(new Update(item.address(), live.orElseThrow(), merged, differences), goal);
                    accepted = true;
                    unclear = Optional.empty();
                    presumed = List.of(goal);
                } catch (ApiException e) {
                    unclear = Optional.of(e).filter(Writer::isUnclear);
                    if (unclear.isEmpty()) {
                        throw e;
                    }
                }
            }
            look();
        }
    }

    private Optional<Comparison> compare(Mapping goal) {
        return live.map(found -> Comparison.of(item.kind().shape(), new Versions(ours, presumed, goal, found.spec())));
    }

    private Mapping apply(Update edit, Mapping start) {
        Mapping goal = start;
        for (Step step : remote.update(edit)) {
            try {
                service.client().call(step.call());
            } catch (ApiException e) {
                Step.Attempt attempt = step.attempt()
                        .filter(tried -> tried.isRefusal().test(e))
                        .orElseThrow(() -> e);
                if (!mayGiveUp.test(attempt.what())) {
                    throw new Failure("The service refused to take " + attempt.what() + " (" + e.getMessage()
                            + "), so the former object is kept. To give that up, deploy again with consent to overwrite "
                            + item.address() + ".");
                }
                goal = attempt.without().apply(goal);
                target = attempt.without().apply(target);
                lost.add(attempt.what() + ": " + e.getMessage());
            }
        }
        return goal;
    }

    private Failure didNotTake(List<FieldChange> differences) {
        if (differences.isEmpty()) {
            return new Unverified("It cannot be found any more");
        }
        Stream<String> wrong = differences.stream()
                .map(FieldChange::masked)
                .map(field -> field.path() + " is " + shown(field.before()) + " where " + shown(field.after())
                        + " was expected");
        return new Failure("The write did not take: " + wrong.collect(joining("; ")));
    }

    private static String shown(Node value) {
        return value.isEmpty() ? "empty" : quote(Json.asText(value));
    }

    /** Reads the object, and keeps what it saw. */
    private Optional<Live> look() {
        try {
            live = Obstacle.outwait(service.timing(), () -> remote.read(query));
            return live;
        } catch (Failure e) {
            throw new Unverified("It cannot be read back: " + e.getMessage(), e);
        }
    }

    static boolean isUnclear(Failure failure) {
        return failure instanceof ApiException e && e.is(ApiException.Cause.UNCLEAR);
    }

    private static boolean isNotFound(Failure failure) {
        return failure instanceof ApiException e && e.is(ApiException.Cause.NOT_FOUND);
    }
}
