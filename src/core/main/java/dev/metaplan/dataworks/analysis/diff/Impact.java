package dev.metaplan.dataworks.analysis.diff;

import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.job.JobKind;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.kind.preview.Landing;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.address.Address;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change means for the resources around it: who depends on it, what its columns reach, and where a job's tables now land. */
public final class Impact {
    private final Set<Address> changed;
    private final ComparedEstate base;
    private final ComparedEstate head;
    private final Map<String, Set<PicturedFlow>> flowsByCarrier = new HashMap<>();

    public Impact(Estate base, Estate head, Collection<Address> changed) {
        this.changed = Set.copyOf(changed);
        this.base = new ComparedEstate(base);
        this.head = new ComparedEstate(head);
    }

    public Change explain(Change change) {
        Address address = change.address();
        if (address.prefix().equals(JobKind.PREFIX)) {
            return change.action() == Action.FORGET ? change : change.with(Remark.Topic.EFFECT, effects(address));
        }
        return change.with(
                        Remark.Topic.IMPACT,
                        users(change).stream()
                                .sorted(Kinds.ORDER)
                                .map(Address::toString)
                                .toList())
                .with(Remark.Topic.DOWNSTREAM, downstream(change));
    }

    /** Adds what only a review of two declared states can tell: what jobs do about a changed source, and what happens to classified data. */
    UnaryOperator<Change> forReview(List<Change> changes, List<FlowRule> policy) {
        var classified = new ClassifiedData(base.graph(), head.graph(), policy);
        Map<Address, List<String>> exposures = classified.exposures(changes);
        return change -> {
            List<Resource> jobs = Stream.concat(
                            base.readers(change.address()).stream(), head.readers(change.address()).stream())
                    .distinct()
                    .filter(job -> change.address().prefix().equals(Catalog.TABLE)
                            && base.estate().find(job).isPresent())
                    .flatMap(job -> head.estate().find(job).stream())
                    .toList();
            return DdlEffects.explain(explain(change), jobs)
                    .with(Remark.Topic.RISK, classified.lowered(change.address()))
                    .with(Remark.Topic.EXPOSURE, exposures.getOrDefault(change.address(), List.of()));
        };
    }

    private List<String> downstream(Change change) {
        Address address = change.address();
        if (!List.of(Catalog.TABLE, Catalog.ANNOTATION).contains(address.prefix())
                || change.action() == Action.FORGET) {
            return List.of();
        }
        List<String> columns = change.action() == Action.CREATE || change.action() == Action.DELETE
                ? List.of("")
                : Reviewed.of(Kinds.of(address)).essential(change.fields()).stream()
                        .filter(field ->
                                field.isUnder(Keys.COLUMNS) && field.steps().size() > 1)
                        .map(field -> field.steps().get(1))
                        .distinct()
                        .toList();
        return Stream.concat(head.reach(address, columns), base.reach(address, columns))
                .distinct()
                .toList();
    }

    /** For something new only the jobs that will pick it up are news; whatever else uses it is new too. */
    private Set<Address> users(Change change) {
        Set<Address> users = new HashSet<>(head.readers(change.address()));
        if (change.action() != Action.CREATE) {
            users.addAll(base.readers(change.address()));
            users.addAll((change.action() == Action.DELETE ? base : head).dependents(change.address()));
        }
        return users;
    }

    private List<String> effects(Address job) {
        Map<Address, List<Landing>> before = base.landings(job);
        Map<Address, List<Landing>> after = head.landings(job);
        // A table that is merely no longer declared flows on.
        Set<Address> stillSelected = base.selectedBy(head, job);
        List<String> effects = new ArrayList<>();
        before.forEach((table, landings) -> {
            if (!after.containsKey(table) && !stillSelected.contains(table)) {
                landings.forEach(landing -> effects.add(quote(landing.source()) + " is no longer synchronised; "
                        + quote(landing.destination()) + " keeps what it has."));
            }
        });
        after.forEach(
                (table, landings) -> effects.addAll(differences(before.getOrDefault(table, List.of()), landings)));
        return effects;
    }

    /** Pairs a table's landings by destination, and what is left in order. */
    private static List<String> differences(List<Landing> before, List<Landing> after) {
        List<Landing> left = new ArrayList<>(before);
        left.removeIf(old -> after.stream().map(Landing::destination).anyMatch(old.destination()::equals));
        List<String> effects = new ArrayList<>();
        for (Landing landing : after) {
            before.stream()
                    .filter(old -> old.destination().equals(landing.destination()))
                    .findFirst()
                    .or(() -> left.isEmpty() ? Optional.empty() : Optional.of(left.remove(0)))
                    .ifPresentOrElse(
                            old -> effects.addAll(differences(old, landing)), () -> effects.add(arrival(landing)));
        }
        left.forEach(old -> effects.add(quote(old.source()) + " no longer lands in " + quote(old.destination()) + "."));
        return effects;
    }

    private static String arrival(Landing landing) {
        return quote(landing.source()) + " lands in " + quote(landing.destination())
                + landing.details().entrySet().stream()
                        .map(detail -> "; " + detail.getKey() + " " + quote(detail.getValue()))
                        .collect(joining())
                + ".";
    }

    private static List<String> differences(Landing before, Landing after) {
        List<String> differences = new ArrayList<>();
        if (!before.destination().equals(after.destination())) {
            differences.add(quote(after.source()) + " now lands in " + quote(after.destination()) + ", was "
                    + quote(before.destination()) + ".");
        }
        Map<String, String> was = before.details();
        Map<String, String> now = after.details();
        Stream.concat(now.keySet().stream(), was.keySet().stream())
                .distinct()
                .filter(topic -> !Objects.equals(was.get(topic), now.get(topic)))
                .forEach(topic -> differences.add(quote(after.source()) + ": " + topic + " now "
                        + orNone(now.get(topic)) + ", was " + orNone(was.get(topic)) + "."));
        return differences;
    }

    private static String orNone(@Nullable String detail) {
        return detail == null ? "none" : quote(detail);
    }

    /** Where the data of the changed resources goes, and where it went. What is only forgotten flows on as before. */
    public List<PicturedFlow> flows(List<Change> changes) {
        Set<Address> forgotten = changes.stream()
                .filter(change -> change.action() == Action.FORGET)
                .map(Change::address)
                .collect(toSet());
        List<Address> shown = changed.stream()
                .filter(address -> !forgotten.contains(address))
                .sorted(Kinds.ORDER)
                .toList();
        Function<ComparedEstate, Set<PicturedFlow>> ofSide = side -> side.flows(shown.stream()
                .filter(address -> !address.prefix().equals(Catalog.DATABASE)
                        || !base.readers(address).equals(head.readers(address)))
                .toList());
        Set<PicturedFlow> present = ofSide.apply(head);
        Set<String> unchanged = forgotten.stream().map(Address::path).collect(toSet());
        Stream<PicturedFlow> removed = ofSide.apply(base).stream()
                .filter(flow -> !present.contains(flow) && !unchanged.contains(flow.job()) && !stillFlows(flow))
                .map(flow -> new PicturedFlow(flow.source(), flow.job(), flow.destination(), true));
        return Stream.concat(present.stream(), removed)
                .sorted(comparing(PicturedFlow::job))
                .toList();
    }

    /** A flow further down may go on with other data, though the changed resource no longer feeds it. */
    private boolean stillFlows(PicturedFlow flow) {
        return flowsByCarrier
                .computeIfAbsent(
                        flow.job(),
                        name -> Stream.of(JobKind.PREFIX, LineageKind.PREFIX)
                                .flatMap(prefix -> head.graph().edgesOf(new Address(prefix, name)).stream())
                                .map(PicturedFlow::of)
                                .collect(toSet()))
                .contains(flow);
    }
}
