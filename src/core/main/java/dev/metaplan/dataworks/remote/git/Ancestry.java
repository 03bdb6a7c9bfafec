package dev.metaplan.dataworks.remote.git;

import java.util.List;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevWalk;

/** Which of two commits came first. A clone that lacks the history to tell fetches it. */
public record Ancestry(Checkout checkout) {
    /** How one commit stands to another. */
    public enum Order {
        SAME_OR_EARLIER,
        LATER,
        PARTED,
        UNKNOWN
    }

    /** A commit counts as its own ancestor. False too if the repository lacks one of them. */
    public static boolean isAncestor(Repository repository, ObjectId earlier, ObjectId later) {
        return Checkout.reading(() -> {
            try (var walk = new RevWalk(repository)) {
                return walk.isMergedInto(walk.parseCommit(earlier), walk.parseCommit(later));
            } catch (MissingObjectException e) {
                return false;
            }
        });
    }

    /** The second commit must be in this clone. */
    public Order of(ObjectId commit, ObjectId other) {
        var git = new GitCommand(checkout.workTree());
        for (String remote : checkout.remotes()) {
            // The last deploy is seldom far back, and a whole history can be large.
            for (String depth : List.of("--deepen=64", "--unshallow")) {
                if (known(commit, other) == Order.UNKNOWN
                        && checkout.isShallow()
                        && !git.fetch(depth, remote, other.name()).succeeded()) {
                    git.fetch(depth, remote);
                }
            }
            if (known(commit, other) == Order.UNKNOWN
                    && !git.fetch(remote, commit.name()).succeeded()) {
                git.fetch(remote);
            }
        }
        return known(commit, other);
    }

    private Order known(ObjectId commit, ObjectId other) {
        if (isAncestor(checkout.repository(), commit, other)) {
            return Order.SAME_OR_EARLIER;
        } else if (isAncestor(checkout.repository(), other, commit)) {
            return Order.LATER;
        }
        return checkout.commit(commit.name()).isPresent() && !checkout.isShallow() ? Order.PARTED : Order.UNKNOWN;
    }
}
