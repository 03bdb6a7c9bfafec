package dev.metaplan.dataworks.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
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
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Makes edits in the text of one file. It does not check its result, which is the {@link Editor}'s job. */
final class Splicer {
    private static final Pattern DOCUMENT_START = Pattern.compile("---\\s*");

    private final Outline outline;
    private final ValueWriter writer;
    private final Map<Place, List<TextEdit>> edits;

    private record Splice(int from, int to, String text) {}

    private Splicer(Outline outline, Collection<TextEdit> edits) {
        this.outline = outline;
        this.writer = new ValueWriter(outline);
        this.edits = edits.stream().collect(groupingBy(TextEdit::target));
    }

    /** The new text; empty if no document is left. */
    static Optional<String> apply(Outline outline, Collection<TextEdit> edits) {
        return new Splicer(outline, edits).file();
    }

    private <T extends TextEdit> List<T> editsAt(Place place, Class<T> sort) {
        return edits.getOrDefault(place, List.of()).stream()
                .filter(sort::isInstance)
                .map(sort::cast)
                .toList();
    }

    private Optional<String> file() {
        List<Splice> splices = new ArrayList<>();
        boolean anyStays = false;
        for (Node document : outline.documents()) {
            if (isGone(Place.ofTyped(document), document)) {
                splices.add(removal(document, anyStays));
            } else {
                anyStays |= !document.isEmpty();
                edit(document, Optional.empty(), false, splices);
            }
        }
        return anyStays ? Optional.of(spliced(0, outline.text().length(), splices)) : Optional.empty();
    }

    /** A document goes with the line that parts it from those that stay. Comments outside it stay. */
    private Splice removal(Node document, boolean followsOne) {
        int from = outline.lineStart(outline.start(document));
        int to = outline.nextLine(outline.end(document));
        int above = from > 0 ? outline.previousLine(from) : 0;
        while (above > 0 && outline.pastBlanks(above) >= from) {
            above = outline.previousLine(above);
        }
        int below = outline.lineStart(outline.pastBlanks(to));
        if (followsOne && isSeparator(above)) {
            return new Splice(above, to, "");
        }
        return !followsOne && below >= to && isSeparator(below)
                ? new Splice(
                        from,
                        outline.nextLine(below),
                        outline.text().substring(to, below).stripLeading())
                : new Splice(from, to, "");
    }

    private boolean isSeparator(int line) {
        return DOCUMENT_START
                .matcher(outline.text().substring(line, outline.lineEnd(line)))
                .matches();
    }

    /** Whether a member is removed, or loses all that it holds. */
    private boolean isGone(Place place, Node value) {
        if (!editsAt(place, TextEdit.Drop.class).isEmpty()) {
            return true;
        } else if (value instanceof Scalar
                || value.isEmpty()
                || Outline.isAlias(value)
                || edits.containsKey(Place.ofTyped(value))) {
            return false;
        }
        return value instanceof Sequence
                ? value.items().stream().allMatch(item -> isGone(Place.ofTyped(item), item))
                : !outline.text().startsWith("<<", outline.start(value))
                        && value.entries().stream().allMatch(entry -> isGone(Place.of(entry.span()), entry.value()));
    }

    /** Adds the splices of a value, in the order of the text. The key is the one that it stands under. */
    private void edit(Node value, Optional<Place> key, boolean inFlow, List<Splice> splices) {
        List<TextEdit.Replace> replaced = editsAt(Place.ofTyped(value), TextEdit.Replace.class);
        if (!replaced.isEmpty()) {
            splices.add(replacement(value, replaced.get(0).value(), key, inFlow));
        } else if (!(value instanceof Scalar) && !Outline.isAlias(value)) {
            editMembers(value, splices);
        }
    }

    private Splice replacement(Node old, Node value, Optional<Place> key, boolean inFlow) {
        int start = outline.start(old);
        int end = Math.max(start, outline.end(old));
        if (outline.opening(old) == '|' || outline.opening(old) == '>') {
            return new Splice(start, outline.lineEnd(end), writer.inPlaceOfBlock(value, old));
        } else if (!inFlow && key.isPresent() && old.isAbsent() && writer.isBlock(value, Scalar.ABSENT)) {
            String indentation = " ".repeat(outline.column(key.get().start()));
            return new Splice(
                    outline.text().indexOf(':', key.get().end()) + 1,
                    outline.lineEnd(end),
                    outline.text().substring(end, outline.lineEnd(end))
                            + writer.lineEnd()
                            + writer.below(value, Scalar.ABSENT, indentation));
        }
        String text = writer.inline(value, ValueWriter.typed(old), inFlow);
        // What was typed below its key would be read as the next key, if it stood at the key's own depth.
        boolean ownLines = !(old instanceof Scalar) && !outline.isFlow(old) && !Outline.isAlias(old) && key.isPresent();
        return new Splice(
                start,
                end,
                (start == end
                                ? " "
                                : ownLines
                                                && outline.column(start)
                                                        <= outline.column(
                                                                key.get().start())
                                        ? "  "
                                        : "")
                        + text);
    }

    private void editMembers(Node container, List<Splice> splices) {
        var members = new Members(outline, container);
        Place whole = Place.ofTyped(container);
        List<Members.Member> staying = members.typed().stream()
                .filter(member -> !isGone(member.place(), member.value()))
                .toList();
        if (staying.size() == members.typed().size() && !edits.containsKey(whole)) {
            staying.forEach(member -> editInside(member, members, splices));
            return;
        }
        Map<Place, List<String>> added = new HashMap<>();
        for (TextEdit.Put put : editsAt(whole, TextEdit.Put.class)) {
            added.computeIfAbsent(spotFor(put, staying), any -> new ArrayList<>())
                    .add(
                            members.isFlow()
                                    ? writer.flowEntry(put.key(), put.value(), Scalar.ABSENT, members.indentation())
                                    : writer.blockEntry(
                                            put.key(),
                                            put.value(),
                                            Scalar.ABSENT,
                                            members.indentation().orElseThrow()));
        }
        Optional<String> indentation = members.indentation();
        for (TextEdit.Insert insert : editsAt(whole, TextEdit.Insert.class)) {
            Node like = ValueWriter.typed(
                    insert.after().equals(whole)
                            ? container.items().stream().findFirst().orElse(Scalar.ABSENT)
                            : outline.at(insert.after()).orElseThrow());
            added.computeIfAbsent(insert.after(), any -> new ArrayList<>())
                    .add(
                            members.isFlow()
                                    ? writer.flowItem(insert.value(), like, indentation)
                                    : writer.blockItem(insert.value(), like, indentation.orElseThrow()));
        }
        List<Members.Piece> pieces = new ArrayList<>();
        Consumer<Place> addAfter = place -> added.getOrDefault(place, List.of())
                .forEach(text -> pieces.add(new Members.Piece(Optional.empty(), text)));
        addAfter.accept(whole);
        for (Members.Member member : reordered(staying, whole)) {
            List<Splice> inside = new ArrayList<>();
            editInside(member, members, inside);
            pieces.add(new Members.Piece(Optional.of(member), spliced(member.start(), member.end(), inside)));
            addAfter.accept(member.place());
        }
        splices.add(new Splice(members.from(), members.to(), members.join(pieces, writer)));
    }

    private void editInside(Members.Member member, Members members, List<Splice> splices) {
        edit(
                member.value(),
                Optional.of(member.place()).filter(any -> !member.key().isEmpty()),
                members.isFlow(),
                splices);
    }

    /** A new key goes above the keys at the end that it belongs before, such as a table's columns, and never first. */
    private static Place spotFor(TextEdit.Put put, List<Members.Member> staying) {
        int last = staying.size() - 1;
        while (last > 0 && put.following().contains(staying.get(last).key().toLowerCase(Locale.ROOT))) {
            last--;
        }
        return last < 0 ? put.target() : staying.get(last).place();
    }

    private List<Members.Member> reordered(List<Members.Member> staying, Place list) {
        Map<Place, Members.Member> byPlace = staying.stream().collect(toMap(Members.Member::place, member -> member));
        Set<Place> moving = editsAt(list, TextEdit.Reorder.class).stream()
                .flatMap(reorder -> reorder.order().stream())
                .filter(byPlace::containsKey)
                .collect(toCollection(LinkedHashSet::new));
        Iterator<Place> next = moving.iterator();
        List<Members.Member> ordered = new ArrayList<>();
        for (Members.Member member : staying) {
            ordered.add(moving.contains(member.place()) ? requireNonNull(byPlace.get(next.next())) : member);
        }
        return ordered;
    }

    private String spliced(int from, int to, List<Splice> splices) {
        var text = new StringBuilder();
        int at = from;
        for (Splice splice : splices) {
            text.append(outline.text(), at, Math.max(at, splice.from())).append(splice.text());
            at = Math.max(at, splice.to());
        }
        return text.append(outline.text(), at, Math.max(at, to)).toString();
    }
}
