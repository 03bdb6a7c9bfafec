package dev.metaplan.dataworks.edit;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The text of a list or mapping, cut into its members so that they can be put together in another way. */
final class Members {
    private final Outline outline;
    private final boolean flow;
    private final List<Member> typed = new ArrayList<>();
    private final int from;
    private final int to;
    private final String indentation;
    private boolean endsWithComma;

    /**
     * A key with its value, or an item.
     *
     * @param place that of the key or item
     * @param space the white space that parts it from the one before
     * @param notes what stands above it, such as comments. They move with it, and stay when it is removed
     * @param beforeComma what stands between it and its comma
     * @param remark the comment after that comma
     */
    record Member(
            Place place,
            String key,
            Node value,
            String space,
            String notes,
            int start,
            int end,
            String beforeComma,
            String remark) {}

    /** A member as it will be written. A new one has no original. */
    record Piece(Optional<Member> original, String text) {}

    Members(Outline outline, Node container) {
        this.outline = outline;
        this.flow = outline.isFlow(container);
        int opening = outline.start(container);
        List<Mapping.Entry> entries = Outline.entries(container);
        List<Node> values = Outline.parts(container);
        int first = entries.isEmpty() ? opening : entries.get(0).span().start();
        this.indentation = flow ? "" : " ".repeat(outline.column(first));
        this.from = flow
                ? pastRemark(opening + 1)
                : values.isEmpty() ? outline.lineEnd(outline.end(container)) : withNotes(first);
        int at = from;
        for (int i = 0; i < values.size(); i++) {
            Place place = entries.isEmpty()
                    ? Place.ofTyped(values.get(i))
                    : Place.of(entries.get(i).span());
            String key = entries.isEmpty() ? "" : entries.get(i).key();
            at = flow ? cutFlow(at, place, key, values.get(i)) : cutBlock(at, place, key, values.get(i));
        }
        this.to = at;
    }

    /** The start of the comments directly above a member, if it is the first thing on its line. */
    private int withNotes(int member) {
        int start = outline.lineStart(member);
        if (outline.pastSpaces(start) < member) {
            return member;
        }
        // What stands above the first document of a file is about the file.
        int top = start;
        while (top > 0 && outline.startsLineComment(outline.pastSpaces(outline.previousLine(top)))) {
            top = outline.previousLine(top);
        }
        return top == 0 ? start : top;
    }

    private int cutBlock(int at, Place place, String key, Node value) {
        int start = key.isEmpty() ? outline.pastBlanks(at) : place.start();
        String lead = outline.text().substring(at, start);
        int notes = Math.max(
                0, outline.lineStart(at + lead.length() - lead.stripLeading().length()) - at);
        int end = outline.lineEnd(outline.end(value));
        typed.add(new Member(
                place,
                key,
                value,
                lead.substring(0, notes),
                lead.isEmpty() ? indentation : lead.substring(notes),
                start,
                end,
                "",
                ""));
        return end;
    }

    private int cutFlow(int at, Place place, String key, Node value) {
        String text = outline.text();
        String lead = text.substring(at, place.start());
        String notes = lead.stripLeading();
        int end = outline.end(value);
        int comma = outline.pastBlanks(end);
        endsWithComma = text.startsWith(",", comma);
        int after = endsWithComma ? comma + 1 : end;
        typed.add(new Member(
                place,
                key,
                value,
                lead.substring(0, lead.length() - notes.length()),
                notes,
                place.start(),
                end,
                endsWithComma ? text.substring(end, comma) : "",
                text.substring(after, pastRemark(after))));
        return pastRemark(after);
    }

    private int pastRemark(int at) {
        return outline.startsLineComment(outline.pastSpaces(at)) ? outline.lineEnd(at) : at;
    }

    List<Member> typed() {
        return typed;
    }

    boolean isFlow() {
        return flow;
    }

    /** Where the text that {@link #join} replaces starts. */
    int from() {
        return from;
    }

    int to() {
        return to;
    }

    /** That of a member; empty if the members of a flow list or mapping share a line. */
    Optional<String> indentation() {
        return flow
                ? typed.stream()
                        .reduce((first, second) -> second)
                        .filter(last -> Outline.breaksLine(last.space()))
                        .map(last -> outline.indentation(last.start()))
                : Optional.of(indentation);
    }

    String join(List<Piece> pieces, ValueWriter writer) {
        String usualSpace = usualSpace(writer);
        Map<Place, String> inherited = new HashMap<>();
        String lastNotes = inheritNotes(pieces, inherited);
        var text = new StringBuilder();
        boolean inComment = flow && from > 0 && "[{".indexOf(outline.text().charAt(from - 1)) < 0;
        for (int i = 0; i < pieces.size(); i++) {
            Optional<Member> old = pieces.get(i).original();
            String space = i == 0
                    ? typed.isEmpty() ? flow ? "" : usualSpace : typed.get(0).space()
                    : old.filter(member -> member.start() != typed.get(0).start())
                            .map(Member::space)
                            .orElse(usualSpace);
            String notes = old.map(member -> inherited.getOrDefault(member.place(), "") + member.notes())
                    .orElse(indentation);
            text.append(inComment && !Outline.breaksLine(space) ? newLine(writer) : space)
                    .append(
                            i == 0 && !flow && !typed.isEmpty() && outline.lineStart(from) < from
                                    ? notes.stripLeading()
                                    : notes)
                    .append(pieces.get(i).text());
            if (flow && (i < pieces.size() - 1 || endsWithComma)) {
                text.append(old.map(Member::beforeComma).orElse("")).append(',');
            }
            text.append(old.map(Member::remark).orElse(""));
            inComment = old.filter(member -> !member.remark().isEmpty()).isPresent();
        }
        if (!lastNotes.isEmpty()) {
            text.append(flow ? newLine(writer) : writer.lineEnd()).append(lastNotes.stripTrailing());
        }
        boolean swallowsBracket =
                flow && (inComment || !lastNotes.isEmpty()) && outline.pastSpaces(to) < outline.lineEnd(to);
        return text + (swallowsBracket ? newLine(writer) : "");
    }

    /** Hands the notes of removed members on to the next that stays. Returns those that have none after them. */
    private String inheritNotes(List<Piece> pieces, Map<Place, String> inherited) {
        Set<Place> staying = pieces.stream()
                .flatMap(piece -> piece.original().stream())
                .map(Member::place)
                .collect(toSet());
        var notes = new StringBuilder();
        for (Member member : typed) {
            if (staying.contains(member.place())) {
                inherited.put(member.place(), notes.toString());
                notes.setLength(0);
            } else {
                notes.append(flow ? member.notes() : member.notes().replaceFirst(" *\\z", ""));
            }
        }
        return notes.toString();
    }

    private String usualSpace(ValueWriter writer) {
        return typed.stream()
                .skip(typed.size() == 1 && Outline.breaksLine(typed.get(0).space()) ? 0 : 1)
                .map(Member::space)
                .min(comparingInt(String::length))
                .orElse(!flow ? writer.lineEnd() : writer.isCompact() ? "" : " ");
    }

    private String newLine(ValueWriter writer) {
        return writer.lineEnd() + indentation().orElseGet(() -> outline.indentation(from) + "    ");
    }
}
