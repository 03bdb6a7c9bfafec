package dev.metaplan.dataworks.exchange.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what a trial of the edits did with what was asked for, and names the tasks that are to blame. */
final class Verifier {
    private static final String NOT_AS_MEANT =
            "the file would not load to this value, as when a template fixes the order or an alias needs the old text";

    private final Project before;
    private final Project after;
    private final Function<Resource, Locator> locators;
    private final List<Task> open;
    private final Map<List<Object>, Revision> revisions;
    private final Set<List<Object>> revisedDeclarations = new HashSet<>();
    private final Map<List<Object>, List<Task>> byResource;
    private final Map<List<Object>, List<Task>> bySlot;
    private final Map<List<Object>, List<Task>> bySpot;
    private final Map<Place, Set<List<Object>>> spotsByTarget;
    private final Map<Place, Map<String, String>> renames = new HashMap<>();
    private final Map<Task, String> blamed = new LinkedHashMap<>();
    private final Set<List<Object>> blamedSpots = new HashSet<>();
    private final Set<String> followers = new TreeSet<>();
    private boolean unexplained;

    Verifier(
            Project before,
            Project after,
            List<Revision> asked,
            List<Task> open,
            Function<Resource, Locator> locators) {
        this.before = before;
        this.after = after;
        this.locators = locators;
        this.open = open;
        this.revisions = asked.stream().collect(toMap(Verifier::keyOf, revision -> revision));
        this.byResource = open.stream().collect(groupingBy(task -> keyOf(task.revision())));
        this.bySlot = open.stream()
                .collect(groupingBy(
                        task -> List.of(task.declaration(), task.edit().slot())));
        this.bySpot =
                open.stream().collect(groupingBy(task -> task.spot().edit().slot()));
        this.spotsByTarget = open.stream()
                .map(task -> task.spot().edit())
                .collect(groupingBy(TextEdit::target, Collectors.mapping(TextEdit::slot, toSet())));
        for (Revision revision : asked) {
            Resource resource = before.estate(revision.environment())
                    .find(revision.address())
                    .orElseThrow();
            revisedDeclarations.add(List.of(revision.environment(), declarationOf(resource)));
            renames.put(declarationOf(resource), revision.formerNames());
        }
        before.estates().keySet().forEach(this::check);
    }

    private static List<Object> keyOf(Revision revision) {
        return List.of(revision.environment(), revision.address());
    }

    static Place declarationOf(Resource resource) {
        return Place.of(resource.spec().span().source());
    }

    /** With the reason for each. Empty if exactly the intended values changed. */
    Map<Task, String> blamed() {
        return blamed.isEmpty() && unexplained
                ? open.stream().collect(toMap(task -> task, task -> NOT_AS_MEANT))
                : blamed;
    }

    /** The environments that were not asked about, and change because they have the same declaration. */
    Set<String> followers() {
        return followers;
    }

    private void check(String environment) {
        int found = 0;
        boolean all = true;
        for (Resource old : before.estate(environment).all()) {
            Revision revision = revisions.get(List.of(environment, old.address()));
            if (revision == null && isStandIn(environment, old)) {
                all = false;
                continue;
            }
            List<Task> tasks = byResource.getOrDefault(List.of(environment, old.address()), List.of());
            Optional<Resource> now = find(environment, old, revision, tasks);
            found += now.isPresent() ? 1 : 0;
            unexplained |= now.filter(resource -> resource.external() != old.external())
                    .isPresent();
            compare(environment, old, now.<Node>map(Resource::spec).orElse(Scalar.ABSENT), revision, tasks);
        }
        unexplained |= all && found != after.estate(environment).all().size();
    }

    /** The emulator's environment has no say about what a real one declares too. */
    private boolean isStandIn(String environment, Resource resource) {
        return environment.equals(Environment.LOCAL)
                && before.settings().environments().stream()
                        .anyMatch(real -> before.estate(real.name())
                                .find(resource.address())
                                .isPresent());
    }

    private Optional<Resource> find(String environment, Resource old, @Nullable Revision revision, List<Task> tasks) {
        Estate estate = after.estate(environment);
        return revision == null || tasks.isEmpty()
                ? estate.find(old.address())
                : estate.find(revision.becomes()).or(() -> estate.find(old.address()));
    }

    private void compare(String environment, Resource old, Node spec, @Nullable Revision revision, List<Task> tasks) {
        Map<List<Object>, Edit> observed = new LinkedHashMap<>();
        SpecDiff.between(Kinds.of(old.address()).shape(), old.spec(), spec, formerNames(old, revision))
                .forEach(edit -> observed.put(edit.slot(), edit));
        List<Task> failed = new ArrayList<>();
        for (Task task : tasks) {
            Edit made = observed.get(task.edit().slot());
            if (made != null && task.edit().agreesWith(made)) {
                observed.remove(made.slot());
            } else {
                failed.add(task);
            }
        }
        boolean explained = false;
        for (Edit stray : observed.values()) {
            if (follows(environment, old, stray)) {
                if (!old.external()) {
                    followers.add(environment);
                }
            } else {
                explained |= blame(stray, environment, old, failed, tasks);
            }
        }
        // What another's edit has spoilt gets a second try once that is gone.
        if (!explained) {
            failed.forEach(task -> blamed.putIfAbsent(task, NOT_AS_MEANT));
        }
    }

    private Map<String, String> formerNames(Resource old, @Nullable Revision revision) {
        return revision != null ? revision.formerNames() : renames.getOrDefault(declarationOf(old), Map.of());
    }

    /** A value that is spelt out in a declaration holds for all its environments, as it does when a person edits it. */
    private boolean follows(String environment, Resource old, Edit stray) {
        Place declaration = declarationOf(old);
        return !revisedDeclarations.contains(List.of(environment, declaration))
                && bySlot.getOrDefault(List.of(declaration, stray.slot()), List.of()).stream()
                        .anyMatch(task -> (task.spot().own() || old.external())
                                && task.edit().agreesWith(stray));
    }

    /** The likeliest cause is an edit in the very spot where this change would be made; then any other in what the resource uses. False if there is none. */
    private boolean blame(Edit stray, String environment, Resource old, List<Task> failed, List<Task> tasks) {
        String reason = "it is shared with "
                + (stray.site().isRoot() ? "" : stray.site().path() + " of ") + old.address()
                + (before.settings().environments().size() > 1 ? " in " + environment : "")
                + ", which does not need the same edit";
        List<List<Object>> suspects = locators.apply(old).spots(stray).stream()
                .map(spot -> spot.edit().slot())
                .filter(bySpot::containsKey)
                .toList();
        if (suspects.isEmpty() && failed.isEmpty()) {
            Set<List<Object>> own =
                    tasks.stream().map(task -> task.spot().edit().slot()).collect(toSet());
            suspects = sources(old.spec())
                    .flatMap(place -> spotsByTarget.getOrDefault(place, Set.of()).stream())
                    .filter(slot -> !own.contains(slot))
                    .toList();
        }
        for (List<Object> slot : suspects) {
            if (blamedSpots.add(slot)) {
                requireNonNull(bySpot.get(slot)).forEach(task -> blamed.put(task, reason));
            }
        }
        if (suspects.isEmpty() && failed.isEmpty()) {
            unexplained = true;
            tasks.forEach(task -> blamed.putIfAbsent(task, NOT_AS_MEANT));
        }
        return !suspects.isEmpty();
    }

    /** Every stretch of a file that has a part in a value. */
    private static Stream<Place> sources(Node value) {
        return value.containers().stream()
                .flatMap(container -> Stream.of(
                                Stream.of(container.span()),
                                container.items().stream().map(Node::span),
                                container.entries().stream()
                                        .flatMap(entry -> Stream.of(
                                                entry.span(), entry.value().span())))
                        .flatMap(spans -> spans))
                .flatMap(Verifier::withParts)
                .map(Place::of);
    }

    private static Stream<Span> withParts(Span span) {
        return Stream.concat(
                Stream.of(span.source()),
                span.source().origin() instanceof Origin.Composed text
                        ? text.parts().stream().flatMap(part -> withParts(part.definition()))
                        : Stream.empty());
    }
}
