package dev.metaplan.dataworks.exchange.edit;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes edits in the text of one file. It does not check its result, which is the {@link Editor}'s job. */
final class Splicer {
    private static final Pattern SEPARATOR = Pattern.compile("(?m)^---");
    private static final Pattern SEPARATOR_ALONE = Pattern.compile("(?m)^---\\s*+\\z");
    private static final Pattern DIRECTIVE = Pattern.compile("(?m)^%");
    // One that an end mark follows is needed.
    private static final Pattern LEADING_SEPARATOR =
            Pattern.compile("\\A\\s*+---[ \\t]*+\\R++(?!(?:\\s|#.*+)*+\\.{3})");

    private final FileEdits edits;
    private final Outline outline;
    private final ValueWriter writer;

    private record Splice(int from, int to, String text) {}

    Splicer(FileEdits edits) {
        this.edits = edits;
        this.outline = edits.outline();
        this.writer = new ValueWriter(outline);
    }

    /** The new text; empty if neither a document nor a comment is left. */
    Optional<String> apply() {
        List<Splice> splices = new ArrayList<>();
        boolean anyStays = outline.faults > 0;
        long commentsLeft = outline.comments().size();
        int previous = 0;
        for (Members.Member document : Members.documents(outline)) {
            if (edits.isGone(document)) {
                commentsLeft -= edits.own(document).count();
                splices.add(removal(document, previous));
            } else {
                anyStays = true;
                edit(document.value(), Optional.empty(), false, splices);
            }
            previous = document.to();
        }
        String text = spliced(0, outline.text.length(), splices);
        if (!outline.text.stripLeading().startsWith("---")) {
            text = LEADING_SEPARATOR.matcher(text).replaceFirst("");
        }
        return anyStays || commentsLeft != 0 ? Optional.of(text) : Optional.empty();
    }

    /** A document takes its separator along, unless that is needed to keep comments apart or to end a directive. */
    private Splice removal(Members.Member document, int previous) {
        String text = outline.text;
        String above = text.substring(previous, document.start());
        int from = outline.startsLine(document.start()) ? outline.lineStart(document.start()) : document.start();
        int to = outline.endsLine(document.to()) ? outline.nextLine(document.to()) : document.to();
        int next = outline.pastBlanks(to);
        String left = edits.outliving(document).stream()
                .map(comment -> comment.text() + writer.lineEnd)
                .collect(joining());
        Matcher separator = SEPARATOR_ALONE.matcher(above);
        if (text.startsWith("...", next) && !SEPARATOR.matcher(above).find()) {
            // An end mark needs a document before it.
            int end = outline.endsLine(next + 3) ? outline.nextLine(next) : outline.pastSpaces(next + 3);
            return new Splice(from, end, left + text.substring(to, next));
        } else if (separator.find()
                && !DIRECTIVE.matcher(above).find()
                && (left + text.substring(to, next)).isBlank()
                && !text.startsWith("...", next)) {
            return new Splice(previous + separator.start(), next, "");
        }
        boolean needsLine = !outline.startsLine(from)
                ? left.isEmpty()
                : outline.isJson && next < text.length() && !(left + document.notes()).isBlank();
        return new Splice(from, to, left + (needsLine ? writer.lineEnd : ""));
    }

    /** Adds the splices of a value, in the order of the text. The key is the one that it stands under. */
    private void edit(Node value, Optional<NodeId> key, boolean inFlow, List<Splice> splices) {
        Optional<Node> replaced = edits.replacement(value);
        if (replaced.isPresent()) {
            splices.add(replacement(value, replaced.get(), key, inFlow));
        } else if (Outline.hasMembers(value)) {
            editMembers(value, splices);
        }
    }

    private Splice replacement(Node old, Node value, Optional<NodeId> key, boolean inFlow) {
        int start = outline.start(old);
        int end = Math.max(start, outline.end(old));
        if (outline.isBlockText(old)) {
            return new Splice(start, outline.lineEnd(end), writer.inPlaceOfBlock(value, old));
        } else if (!inFlow && key.isPresent() && old.isAbsent() && writer.isBlock(value, Scalar.ABSENT)) {
            String indentation = " ".repeat(outline.column(key.get().start()));
            int colon = outline.text.indexOf(':', key.get().end());
            String comment = outline.text.substring(end, outline.lineEnd(end));
            String below = writer.below(value, Scalar.ABSENT, indentation);
            return new Splice(colon + 1, outline.lineEnd(end), comment + writer.lineEnd + below);
        }
        String text = writer.inline(value, ValueWriter.typed(old), inFlow);
        // What was typed below its key would be read as the next key, if it stood at the key's own depth.
        boolean ownLines = Outline.hasMembers(old) && !outline.isFlow(old) && key.isPresent();
        boolean tooShallow =
                ownLines && outline.column(start) <= outline.column(key.get().start());
        return new Splice(start, end, (start == end ? " " : tooShallow ? "  " : "") + text);
    }

    private void editMembers(Node container, List<Splice> splices) {
        var members = new Members(outline, container);
        List<FileEdits.Entrant> entrants = edits.entrants(container, members);
        if (entrants.equals(members.typed.stream().map(FileEdits.Old::new).toList())
                && members.typed.stream().allMatch(member -> raised(member).isEmpty())) {
            members.typed.forEach(member -> editInside(member, members, splices));
            return;
        }
        Optional<String> indentation = members.indentation();
        List<Members.Piece> pieces = new ArrayList<>();
        for (FileEdits.Entrant entrant : entrants) {
            if (entrant instanceof FileEdits.Old old) {
                Members.Member member = old.member();
                List<Splice> inside = new ArrayList<>();
                editInside(member, members, inside);
                pieces.add(new Members.Piece(
                        Optional.of(member), raised(member), spliced(member.start(), member.end(), inside)));
            } else if (entrant instanceof FileEdits.New added) {
                pieces.add(new Members.Piece(
                        Optional.empty(), List.of(), addition(added.edit(), container, members.flow, indentation)));
            }
        }
        splices.add(new Splice(members.from, members.to, members.join(pieces, edits::outliving, writer)));
    }

    /** The comments inside a list or mapping that is written anew. */
    private Collection<Comment> raised(Members.Member member) {
        Node value = member.value();
        return Outline.hasMembers(value) && edits.replacement(value).isPresent()
                ? outline.comments(outline.start(value), outline.end(value))
                : List.of();
    }

    private String addition(TextEdit edit, Node container, boolean inFlow, Optional<String> indentation) {
        if (edit instanceof TextEdit.Put put) {
            return inFlow
                    ? writer.flowEntry(put.key(), put.value(), Scalar.ABSENT, indentation)
                    : writer.blockEntry(put.key(), put.value(), Scalar.ABSENT, indentation.orElseThrow());
        }
        Node like = ValueWriter.typed(
                edit instanceof TextEdit.Insert insert && !insert.after().equals(insert.target())
                        ? outline.at(insert.after()).orElseThrow()
                        : container.items().stream().findFirst().orElse(Scalar.ABSENT));
        return inFlow
                ? writer.flowItem(edit.value(), like, indentation)
                : writer.blockItem(edit.value(), like, indentation.orElseThrow());
    }

    private void editInside(Members.Member member, Members members, List<Splice> splices) {
        Optional<NodeId> key =
                Optional.of(member.id()).filter(any -> !member.key().isEmpty());
        edit(member.value(), key, members.flow, splices);
    }

    private String spliced(int from, int to, List<Splice> splices) {
        var text = new StringBuilder();
        int at = from;
        for (Splice splice : splices) {
            text.append(outline.text, at, Math.max(at, splice.from())).append(splice.text());
            at = Math.max(at, splice.to());
        }
        return text.append(outline.text, at, Math.max(at, to)).toString();
    }
}
