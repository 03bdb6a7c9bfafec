package dev.metaplan.dataworks.exchange.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What the edits of one file mean for its members and comments: which stay, which go, and in what order they stand. */
record FileEdits(Outline outline, Map<NodeId, List<TextEdit>> byTarget) {
    /** A member after the edits. */
    sealed interface Entrant {}

    record Old(Members.Member member) implements Entrant {}

    record New(TextEdit edit) implements Entrant {}

    static FileEdits of(Outline outline, Collection<TextEdit> edits) {
        return new FileEdits(outline, edits.stream().collect(groupingBy(TextEdit::target)));
    }

    private <T extends TextEdit> Stream<T> at(NodeId id, Class<T> sort) {
        return byTarget.getOrDefault(id, List.of()).stream()
                .filter(sort::isInstance)
                .map(sort::cast);
    }

    Optional<Node> replacement(Node value) {
        return at(NodeId.ofTyped(value), TextEdit.Replace.class).findFirst().map(TextEdit::value);
    }

    /** Whether a member is removed, or loses all that it holds. */
    boolean isGone(Members.Member member) {
        return isGone(member.id(), member.value());
    }

    private boolean isGone(NodeId id, Node value) {
        if (at(id, TextEdit.Drop.class).findAny().isPresent()) {
            return true;
        } else if (!Outline.hasMembers(value) || value.isEmpty() || byTarget.containsKey(NodeId.ofTyped(value))) {
            return false;
        }
        return value instanceof Sequence
                ? value.items().stream().allMatch(item -> isGone(NodeId.ofTyped(item), item))
                : !outline.text.startsWith("<<", outline.start(value))
                        && value.entries().stream().allMatch(entry -> isGone(NodeId.of(entry.span()), entry.value()));
    }

    /** The members of a list or mapping after the edits. */
    List<Entrant> entrants(Node container, Members members) {
        NodeId whole = NodeId.ofTyped(container);
        List<Members.Member> staying =
                members.typed.stream().filter(member -> !isGone(member)).toList();
        Map<NodeId, List<Entrant>> added = new HashMap<>();
        BiConsumer<NodeId, TextEdit> add = (after, edit) ->
                added.computeIfAbsent(after, any -> new ArrayList<>()).add(new New(edit));
        at(whole, TextEdit.Put.class).forEach(put -> add.accept(predecessorOf(put, staying), put));
        at(whole, TextEdit.Insert.class).forEach(insert -> add.accept(insert.after(), insert));
        List<Entrant> entrants = new ArrayList<>(added.getOrDefault(whole, List.of()));
        for (Members.Member member : reordered(staying, whole)) {
            entrants.add(new Old(member));
            entrants.addAll(added.getOrDefault(member.id(), List.of()));
        }
        return entrants;
    }

    /** A new key goes above the keys at the end that it belongs before, such as a table's columns, and never first. */
    private static NodeId predecessorOf(TextEdit.Put put, List<Members.Member> staying) {
        int last = staying.size() - 1;
        while (last > 0 && put.following().contains(staying.get(last).key().toLowerCase(Locale.ROOT))) {
            last--;
        }
        return last < 0 ? put.target() : staying.get(last).id();
    }

    private List<Members.Member> reordered(List<Members.Member> staying, NodeId list) {
        Map<NodeId, Members.Member> byId = staying.stream().collect(toMap(Members.Member::id, member -> member));
        Set<NodeId> moving = at(list, TextEdit.Reorder.class)
                .flatMap(reorder -> reorder.order().stream())
                .filter(byId::containsKey)
                .collect(toCollection(LinkedHashSet::new));
        Iterator<NodeId> next = moving.iterator();
        List<Members.Member> ordered = new ArrayList<>();
        for (Members.Member member : staying) {
            ordered.add(moving.contains(member.id()) ? requireNonNull(byId.get(next.next())) : member);
        }
        return ordered;
    }

    /** The comments from the start of a removed member to its end that are not its own, and so must stay. */
    List<Comment> outliving(Members.Member gone) {
        Set<Comment> own = own(gone).collect(toSet());
        return outline.comments(gone.start(), gone.to()).stream()
                .filter(comment -> !own.contains(comment))
                .toList();
    }

    /**
     * A resource, an item or a single value owns the comments inside it, and the one that ends a line which it has to
     * itself. A list or mapping that only holds them owns none, so removing the last column loses no more than any other.
     */
    Stream<Comment> own(Members.Member gone) {
        Node value = gone.value();
        if (outline.comments(gone.start(), gone.to()).isEmpty()) {
            return Stream.empty();
        } else if (Outline.hasMembers(value)
                && (value instanceof Sequence || !gone.key().isEmpty())) {
            return new Members(outline, value).typed.stream().flatMap(this::own);
        }
        int end = outline.end(value);
        int to = outline.startsLine(gone.start()) ? Math.min(gone.to(), outline.lineEnd(end)) : end;
        return outline.comments(gone.start(), to).stream();
    }
}
