package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.model.kind.HoldsCredentials;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.secret.Placeholders;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** An edit of a spec that was asked for, and the edits of the text that are still to be tried for it. */
final class Attempt {
    final Revision revision;
    final NodeId declaration;
    final SpecEdit edit;
    private final FieldChange change;
    private final Deque<Locator.Candidate> candidates;
    private String obstacle = "";

    Attempt(Revision revision, NodeId declaration, SpecEdit edit, List<Locator.Candidate> candidates) {
        this.revision = revision;
        this.declaration = declaration;
        this.edit = edit;
        this.change = edit.change();
        this.candidates = new ArrayDeque<>(candidates);
    }

    boolean isOpen() {
        return !candidates.isEmpty();
    }

    /** The one that is being tried. */
    TextEdit textEdit() {
        return candidates.getFirst().edit();
    }

    boolean isOwn() {
        return candidates.getFirst().own();
    }

    /** A placeholder counts too, where a whole value would be written anew: escaping it would turn it into text. */
    boolean holdsSecret(Kind kind) {
        return Hidden.occursIn(change.after())
                || candidates.stream()
                        .map(candidate -> candidate.edit().value())
                        .anyMatch(value -> Hidden.occursIn(value)
                                || (kind instanceof HoldsCredentials
                                        && Json.write(value).contains(Placeholders.OPENING)));
    }

    /** Goes on to the next candidate. The first reason is kept, as that candidate was the best. */
    void moveOn(String reason) {
        candidates.removeFirst();
        obstacle = obstacle.isEmpty() ? reason : obstacle;
    }

    void giveUp(String reason) {
        candidates.clear();
        obstacle = reason;
    }

    Rewrite.Item item() {
        return new Rewrite.Item(revision.address(), change, edit.pair().at(), isOpen() ? "" : obstacle);
    }
}
