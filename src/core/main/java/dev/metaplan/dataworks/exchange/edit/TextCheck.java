package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads an edited file again, for what loading it does not show: it must be well formed, and every comment outside a
 * removed member must still be there, beside the same member.
 */
final class TextCheck {
    private final FileEdits edits;
    private final Outline before;
    private final Outline after;
    private final Set<Comment> removed = new HashSet<>();
    // A member of either text is known by the id that it has in the old one.
    private final Map<Comment, NodeId> oldOwners = new HashMap<>();
    private final Map<Comment, NodeId> newOwners = new HashMap<>();

    private TextCheck(FileEdits edits, Outline after) {
        this.edits = edits;
        this.before = edits.outline();
        this.after = after;
    }

    /** Why the new text, which is empty for a deleted file, must not be written. */
    static Optional<String> obstacle(FileEdits edits, String text) {
        var after = new Outline(edits.outline().file.withText(text));
        if (after.faults != edits.outline().faults) {
            return Optional.of("the file would not be valid " + (after.isJson ? "JSON" : "YAML"));
        } else if (edits.outline().comments().isEmpty()) {
            return Optional.empty();
        }
        return new TextCheck(edits, after)
                .harmed()
                .map(comment -> edits.outline().text.substring(0, comment.start() + 1))
                .map(upTo -> "the comment in line " + upTo.lines().count()
                        + " would be lost, or would stand beside something else");
    }

    private Optional<Comment> harmed() {
        List<Members.Member> documents = Members.documents(before);
        Stream<Members.Member> staying = documents.stream().filter(document -> !edits.isGone(document));
        pair(documents, staying.<FileEdits.Entrant>map(FileEdits.Old::new).toList(), Members.documents(after));
        Map<List<Object>, Integer> present = new HashMap<>();
        after.comments().stream()
                .flatMap(comment -> claims(comment, newOwners))
                .forEach(claim -> present.merge(claim, 1, Integer::sum));
        for (Comment comment : before.comments()) {
            if (!removed.contains(comment)
                    && claims(comment, oldOwners).anyMatch(claim -> present.merge(claim, -1, Integer::sum) < 0)) {
                return Optional.of(comment);
            }
        }
        return Optional.empty();
    }

    /** That a comment is in the file, and whose it is. Equal comments are counted. */
    private static Stream<List<Object>> claims(Comment comment, Map<Comment, NodeId> owners) {
        return Stream.concat(
                Stream.of(List.of(comment.text())),
                Stream.ofNullable(owners.get(comment)).map(owner -> List.of(comment.text(), owner)));
    }

    /** Keys are paired by name, and items by where the edits put them. The innermost member around a comment owns it. */
    private void pair(List<Members.Member> old, List<FileEdits.Entrant> entrants, List<Members.Member> now) {
        for (Members.Member member : old) {
            boolean gone = edits.isGone(member);
            before.comments(member.top(), gone ? member.to() : member.from()).forEach(oldOwners::remove);
            if (gone) {
                edits.own(member).forEach(removed::add);
            }
        }
        Map<String, Members.Member> byKey = new HashMap<>();
        now.forEach(member -> byKey.put(member.key(), member));
        for (int i = 0; i < entrants.size(); i++) {
            if (entrants.get(i) instanceof FileEdits.Old staying) {
                Members.Member member = staying.member();
                before.comments(member.from(), member.to()).forEach(comment -> oldOwners.put(comment, member.id()));
                Members.Member partner =
                        member.key().isEmpty() && i < now.size() ? now.get(i) : byKey.get(member.key());
                if (partner != null) {
                    follow(member, partner);
                }
            }
        }
    }

    private void follow(Members.Member member, Members.Member partner) {
        after.comments(partner.from(), partner.to()).forEach(comment -> newOwners.put(comment, member.id()));
        Node value = member.value();
        if (Outline.hasMembers(value)
                && Outline.hasMembers(partner.value())
                && edits.replacement(value).isEmpty()
                && !before.comments(member.from(), member.to()).isEmpty()) {
            var members = new Members(before, value);
            pair(members.typed, edits.entrants(value, members), new Members(after, partner.value()).typed);
        }
    }
}
