package dev.metaplan.dataworks.diff;

import static dev.metaplan.dataworks.finding.Wording.quote;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.change.Action;
import dev.metaplan.dataworks.change.Change;
import dev.metaplan.dataworks.change.Flow;
import dev.metaplan.dataworks.change.Remark;
import dev.metaplan.dataworks.kind.catalog.Catalog;
import dev.metaplan.dataworks.kind.job.JobKind;
import dev.metaplan.dataworks.kind.preview.Landing;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.registry.Kinds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change means for the resources around it: who depends on it, and where a job's tables now land. */
public final class Impact {
    private final Set<Address> changed;
    private final ComparedEstate base;
    private final ComparedEstate head;

    /** It answers only for the changed addresses, and so need not preview the rest of the estate. */
    public Impact(Estate base, Estate head, Collection<Address> changed) {
        this.changed = Set.copyOf(changed);
        this.base = new ComparedEstate(base, this.changed);
        this.head = new ComparedEstate(head, this.changed);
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
                        .toList());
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

    /** The jobs that read an external table; empty for anything else. */
    String readersOf(Address external) {
        return !external.prefix().equals(Catalog.TABLE)
                ? ""
                : Stream.concat(head.readers(external).stream(), base.readers(external).stream())
                        .map(Address::toString)
                        .distinct()
                        .sorted()
                        .collect(joining(", "));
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

    /** The flows of the changed jobs, and those of the changed tables. What is only forgotten flows on as before. */
    public List<Flow> flows(List<Change> changes) {
        Set<Address> forgotten = changes.stream()
                .filter(change -> change.action() == Action.FORGET)
                .map(Change::address)
                .collect(toSet());
        Set<Address> jobs = new TreeSet<>();
        for (Address address : changed) {
            if (!forgotten.contains(address)) {
                jobs.addAll(address.prefix().equals(JobKind.PREFIX) ? Set.of(address) : head.readers(address));
                jobs.addAll(base.readers(address));
            }
        }
        jobs.removeAll(forgotten);
        List<Flow> flows = new ArrayList<>();
        for (Address job : jobs) {
            Set<Flow> present = new LinkedHashSet<>(head.flows(job));
            flows.addAll(present);
            base.flows(job).stream()
                    .filter(flow -> !present.contains(flow))
                    .forEach(flow -> flows.add(new Flow(flow.source(), flow.job(), flow.destination(), true)));
        }
        return flows;
    }
}
