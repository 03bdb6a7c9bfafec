package dev.metaplan.dataworks.exchange.edit;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a list or mapping, cut into its members so that they can be put together in another way. */
final class Members {
    private static final Pattern DASH_BEFORE_COMMENT = Pattern.compile(" *+- ++(?=#)");
    private static final Pattern UP_TO_BLANK_LINE = Pattern.compile("(?s).*(?>\\R)[ \\t]*+\\R");

    private final Outline outline;
    final boolean flow;
    final List<Member> typed = new ArrayList<>();

    // The stretch of the text that join replaces.
    final int from;
    final int to;

    private final String indentation;
    private boolean endsWithComma;

    /**
     * A key with its value, an item or a document.
     *
     * @param id that of the key or item
     * @param space the white space that parts it from the one before
     * @param notes what stands above it, such as comments. They move with it, and stay when it is removed
     * @param beforeComma what stands between it and its comma
     * @param remark the comments after that comma
     * @param to where the comments after it end
     */
    record Member(
            NodeId id,
            String key,
            Node value,
            String space,
            String notes,
            int start,
            int end,
            String beforeComma,
            String remark,
            int to) {
        /** Where its notes start. */
        int top() {
            return start - notes.length();
        }

        /** Where the comments start that no blank line parts from it. */
        int from() {
            Matcher apart = UP_TO_BLANK_LINE.matcher(notes);
            return top() + (apart.lookingAt() ? apart.end() : 0);
        }
    }

    /**
     * A member as it will be written. A new one has no original.
     *
     * @param raised the comments from inside its old value, which now go above it
     */
    record Piece(Optional<Member> original, Collection<Comment> raised, String text) {}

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
                : values.isEmpty() ? outline.lineEnd(outline.end(container)) : withNotes(outline, first);
        int at = from;
        for (int i = 0; i < values.size(); i++) {
            NodeId id = entries.isEmpty()
                    ? NodeId.ofTyped(values.get(i))
                    : NodeId.of(entries.get(i).span());
            String key = entries.isEmpty() ? "" : entries.get(i).key();
            at = flow ? cutFlow(at, id, key, values.get(i)) : cutBlock(at, id, key, values.get(i));
        }
        this.to = at;
    }

    /** The documents of a file that hold something. */
    static List<Member> documents(Outline outline) {
        return outline.documents.stream()
                .filter(document -> !document.isEmpty())
                .map(document -> document(outline, document))
                .toList();
    }

    private static Member document(Outline outline, Node document) {
        NodeId id = NodeId.ofTyped(document);
        int end = outline.end(document);
        int comment = outline.pastSpaces(end);
        int to = outline.pastComment(comment) > comment ? outline.pastComment(comment) : end;
        int top =
                document instanceof Sequence && !outline.isFlow(document) ? id.start() : withNotes(outline, id.start());
        return new Member(id, "", document, "", outline.text.substring(top, id.start()), id.start(), end, "", "", to);
    }

    /** The start of the comments directly above a member, if it is the first thing on its line. */
    private static int withNotes(Outline outline, int member) {
        if (!outline.startsLine(member)) {
            return member;
        }
        int top = outline.lineStart(member);
        while (top > 0 && isCommentLine(outline, outline.previousLine(top))) {
            top = outline.previousLine(top);
        }
        // The first of a key's comments may share its line with the dash.
        Matcher dash = DASH_BEFORE_COMMENT.matcher(outline.text).region(top == 0 ? 0 : outline.previousLine(top), top);
        return outline.text.charAt(member) != '-' && dash.lookingAt() ? dash.end() : top;
    }

    private static boolean isCommentLine(Outline outline, int lineStart) {
        int first = outline.pastSpaces(lineStart);
        return outline.pastComment(first) > first && outline.endsLine(outline.pastComment(first));
    }

    /** Comments below a member and further right belong to it, as a key that is commented out does. */
    private int pastTail(int lineEnd, int member) {
        int end = lineEnd;
        for (int line = outline.nextLine(end); line < outline.text.length(); ) {
            int first = outline.pastSpaces(line);
            if (isCommentLine(outline, line) && first - line > outline.column(member)) {
                end = outline.lineEnd(outline.pastComment(first));
            } else if (!outline.endsLine(line)) {
                break;
            }
            line = outline.nextLine(Math.max(line, end));
        }
        return end;
    }

    private int cutBlock(int at, NodeId id, String key, Node value) {
        int start = key.isEmpty() ? outline.pastBlanks(at) : id.start();
        String lead = outline.text.substring(at, start);
        int firstNote = start - lead.stripLeading().length();
        int split = Math.max(0, outline.lineStart(firstNote) - at);
        String notes = lead.isEmpty() ? indentation : lead.substring(split);
        int end = pastTail(outline.lineEnd(outline.end(value)), start);
        typed.add(new Member(id, key, value, lead.substring(0, split), notes, start, end, "", "", end));
        return end;
    }

    private int cutFlow(int at, NodeId id, String key, Node value) {
        String text = outline.text;
        String lead = text.substring(at, id.start());
        String notes = lead.stripLeading();
        int end = outline.end(value);
        int comma = outline.pastBlanks(end);
        endsWithComma = text.startsWith(",", comma);
        int after = endsWithComma ? comma + 1 : end;
        int remark = pastRemark(after);
        int to = remark > after && outline.endsLine(remark) ? pastTail(remark, id.start()) : remark;
        String space = lead.substring(0, lead.length() - notes.length());
        String beforeComma = endsWithComma ? text.substring(end, comma) : "";
        typed.add(
                new Member(id, key, value, space, notes, id.start(), end, beforeComma, text.substring(after, to), to));
        return to;
    }

    /** Past the comments that end a line, or a list or mapping. Any other is about the member that follows it. */
    private int pastRemark(int at) {
        int end = at;
        while (outline.pastComment(outline.pastSpaces(end)) > outline.pastSpaces(end)) {
            end = outline.pastComment(outline.pastSpaces(end));
        }
        return outline.endsLine(end) || "]}".indexOf(outline.text.charAt(outline.pastSpaces(end))) >= 0 ? end : at;
    }

    /** That of a member; empty if the members of a flow list or mapping share a line. */
    Optional<String> indentation() {
        if (!flow) {
            return Optional.of(indentation);
        }
        Member last = typed.isEmpty() ? null : typed.get(typed.size() - 1);
        return last != null && Outline.breaksLine(last.space())
                ? Optional.of(outline.indentation(last.start()))
                : Optional.empty();
    }

    /** The function gives the comments that outlive a removed member. */
    String join(List<Piece> pieces, Function<Member, List<Comment>> outliving, ValueWriter writer) {
        String usualSpace = usualSpace(writer);
        Map<NodeId, String> inherited = new HashMap<>();
        String lastNotes = inheritNotes(pieces, inherited, outliving, writer).stripTrailing();
        var text = new StringBuilder();
        boolean inComment = flow && from > 0 && "[{".indexOf(outline.text.charAt(from - 1)) < 0;
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            Optional<Member> old = piece.original();
            String space = i == 0
                    ? typed.isEmpty() ? flow ? "" : usualSpace : typed.get(0).space()
                    : old.filter(member -> member.start() != typed.get(0).start())
                            .map(Member::space)
                            .orElse(usualSpace);
            String notes = old.map(member -> inherited.getOrDefault(member.id(), "") + member.notes())
                            .orElse(indentation)
                    + lines(piece.raised(), writer);
            boolean needsLine = inComment || (flow && Outline.breaksLine(notes));
            boolean afterDash = i == 0 && !flow && !typed.isEmpty() && outline.lineStart(from) < from;
            text.append(needsLine && !Outline.breaksLine(space) ? newLine(writer) : space)
                    .append(afterDash ? notes.stripLeading() : notes)
                    .append(piece.text());
            // A comma that has comments before it stays, since both formats allow one at the end.
            String beforeComma = old.map(Member::beforeComma).orElse("");
            if (flow && (i < pieces.size() - 1 || endsWithComma || !beforeComma.isBlank())) {
                text.append(beforeComma).append(',');
            }
            text.append(old.map(Member::remark).orElse(""));
            inComment = old.filter(member -> !member.remark().isEmpty()).isPresent();
        }
        if (!lastNotes.isEmpty()) {
            text.append(flow ? newLine(writer) : writer.lineEnd).append(lastNotes);
        }
        if (flow && (inComment || !lastNotes.isEmpty()) && !outline.endsLine(to)) {
            text.append(newLine(writer));
        } else if (!flow && !lastNotes.isEmpty() && isFollowedAtSameDepth()) {
            text.append(writer.lineEnd);
        }
        return text.toString();
    }

    private boolean isFollowedAtSameDepth() {
        return !outline.endsLine(outline.nextLine(to))
                && outline.pastBlanks(to) < outline.text.length()
                && outline.column(outline.pastBlanks(to)) == indentation.length();
    }

    /**
     * Hands the comments of removed members on to the next that stays, with a blank line, so that they do not seem to be
     * about that one. Returns those that have none after them.
     */
    private String inheritNotes(
            List<Piece> pieces,
            Map<NodeId, String> inherited,
            Function<Member, List<Comment>> outliving,
            ValueWriter writer) {
        Set<NodeId> staying = pieces.stream()
                .flatMap(piece -> piece.original().stream())
                .map(Member::id)
                .collect(toSet());
        var notes = new StringBuilder();
        for (Member member : typed) {
            if (staying.contains(member.id())) {
                inherited.put(member.id(), notes.toString());
                notes.setLength(0);
                continue;
            }
            List<Comment> inner = outliving.apply(member);
            String left = (member.notes() + lines(inner, writer)).stripTrailing();
            boolean hasComment = !inner.isEmpty()
                    || !outline.comments(member.top(), member.start()).isEmpty();
            if (!left.isEmpty()) {
                notes.append(left).append(hasComment ? writer.lineEnd : "");
                notes.append(flow ? newLine(writer) : writer.lineEnd);
            }
        }
        return notes.toString();
    }

    /** To stand where a member starts, which then follows on a new line. */
    private String lines(Collection<Comment> comments, ValueWriter writer) {
        return comments.stream()
                .map(comment -> comment.text() + newLine(writer))
                .collect(joining());
    }

    private String usualSpace(ValueWriter writer) {
        return typed.stream()
                .skip(typed.size() == 1 && Outline.breaksLine(typed.get(0).space()) ? 0 : 1)
                .map(Member::space)
                .min(comparingInt(String::length))
                .orElse(!flow ? writer.lineEnd : writer.isCompact() ? "" : " ");
    }

    private String newLine(ValueWriter writer) {
        return writer.lineEnd + indentation().orElseGet(() -> outline.indentation(from) + "    ");
    }
}
