package dev.metaplan.dataworks.remote.ledger;

import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.remote.git.Ancestry;
import dev.metaplan.dataworks.remote.git.Checkout;
import dev.metaplan.dataworks.remote.git.GitCommand;
import dev.metaplan.dataworks.text.document.Lists;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;

/** The ledger's branch on a remote, where a push without force settles a race. */
public final class SharedBranch implements Branch {
    private static final int PUSH_ATTEMPTS = 5;
    private static final Pattern LISTED = Pattern.compile("([0-9a-f]{40}) (refs/\\S+)");

    private final Repository repository;
    private final String name;
    private final GitCommand git;
    private final String remote;
    private final Timing timing;
    private final String head;
    private final String tracking;
    // On the remote and in this clone. It is no branch, so neither deleting branches nor pruning touches it.
    private final String bookmark;
    private boolean takesBookmarks = true;

    public SharedBranch(Repository repository, String name, GitCommand git, String remote, Timing timing) {
        this.repository = repository;
        this.name = name;
        this.git = git;
        this.remote = remote;
        this.timing = timing;
        this.head = Constants.R_HEADS + name;
        this.tracking = Constants.R_REMOTES + remote + "/" + name;
        this.bookmark = "refs/dataworks-last/" + name.substring(FOLDER.length());
    }

    @Override
    public Repository repository() {
        return repository;
    }

    @Override
    public String name() {
        return name;
    }

    /** A dry run logs in for writing and sends nothing. It names a branch that is new, to be a fast-forward. */
    public GitCommand.Result tryPush() {
        return git.push("--dry-run", remote, "HEAD:" + head + "-doctor");
    }

    /** A ledger that was kept locally before the remote was added is continued, and pushed with the next commit. */
    @Override
    public Tip fetch() {
        git.requireVersion(isPartial());
        Optional<ObjectId> tracked = local(tracking);
        Map<String, ObjectId> listed = list(head, bookmark);
        Optional<ObjectId> tip =
                listed.containsKey(head) ? Optional.of(fetchHead()) : new Local(repository, name).commit();
        Optional<ObjectId> marked = Optional.ofNullable(listed.get(bookmark));
        if (marked.isPresent() && !has(tip, marked.get())) {
            fetchObjects(List.of(bookmark));
        }
        Optional<ObjectId> lost = Stream.of(marked, tracked, local(bookmark))
                .flatMap(Optional::stream)
                .distinct()
                .filter(commit -> !has(tip, commit))
                .reduce((first, second) -> Ancestry.isAncestor(repository, first, second) ? second : first);
        lost.or(() -> tip).ifPresent(commit -> set(bookmark, commit));
        if (!listed.containsKey(head) && tracked.isPresent()) {
            git.run("update-ref", "-d", tracking);
        }
        String giveUp = "git update-ref -d " + bookmark
                + (marked.isPresent() ? " && git push " + remote + " :" + bookmark : "");
        return new Tip(tip, lost.map(commit -> {
            boolean parted = listed.containsKey(head) && !Ancestry.isAncestor(repository, tip.orElseThrow(), commit);
            String restore = "git push " + (parted ? "--force " : "") + remote + " " + commit.name() + ":" + head;
            return new Lost(commit, restore, giveUp);
        }));
    }

    /** A shallow clone may have cut the branch's history short of the commit. */
    private boolean has(Optional<ObjectId> tip, ObjectId commit) {
        BooleanSupplier reached = () -> tip.filter(last -> Ancestry.isAncestor(repository, commit, last))
                .isPresent();
        return reached.getAsBoolean()
                || (tip.isPresent()
                        && !Checkout.reading(repository.getObjectDatabase()::getShallowCommits)
                                .isEmpty()
                        && git.fetch("--depth=" + Integer.MAX_VALUE, "--refmap=", remote, head)
                                .succeeded()
                        && reached.getAsBoolean());
    }

    @Override
    public Map<String, ObjectId> fetchOthers() {
        Map<String, ObjectId> others = list(Constants.R_HEADS + FOLDER + "*");
        others.remove(head);
        Predicate<String> isAtHand = ref -> !isPartial()
                && Checkout.reading(() -> repository.getObjectDatabase().has(others.get(ref)));
        List<String> missing =
                others.keySet().stream().filter(isAtHand.negate()).toList();
        if (!missing.isEmpty()) {
            fetchObjects(missing);
        }
        return others.entrySet().stream()
                .collect(toMap(ref -> Repository.shortenRefName(ref.getKey()), Map.Entry::getValue));
    }

    private Map<String, ObjectId> list(String... patterns) {
        Map<String, ObjectId> refs = new TreeMap<>();
        Matcher listed =
                LISTED.matcher(require(git.run(Lists.concat(List.of("ls-remote", remote), List.of(patterns)))));
        while (listed.find()) {
            refs.putIfAbsent(listed.group(2), ObjectId.fromString(listed.group(1)));
        }
        return refs;
    }

    private ObjectId fetchHead() {
        fetchObjects(List.of("+" + head + ":" + tracking));
        return local(tracking).orElseThrow();
    }

    /** A partial clone has a branch's commits without their files. */
    private void fetchObjects(List<String> refs) {
        List<String> options = List.of("--no-filter", "--refmap=", isPartial() ? "--refetch" : "--quiet", remote);
        require(git.fetch(Lists.concat(options, refs)));
    }

    private boolean isPartial() {
        return repository.getConfig().getBoolean("remote", remote, "promisor", false);
    }

    private String require(GitCommand.Result result) {
        if (!result.succeeded()) {
            throw new Failure("Cannot fetch the ledger " + this + ": " + Wording.oneLine(result.output()));
        }
        return result.output();
    }

    private Optional<ObjectId> local(String ref) {
        return Checkout.reading(() -> {
            repository.getRefDatabase().refresh();
            return Optional.ofNullable(repository.exactRef(ref)).map(Ref::getObjectId);
        });
    }

    private void set(String ref, ObjectId commit) {
        Checkout.reading(() -> {
            RefUpdate update = repository.updateRef(ref);
            update.setNewObjectId(commit);
            update.disableRefLog();
            return update.forceUpdate();
        });
    }

    @Override
    public boolean advance(Optional<ObjectId> parent, ObjectId commit) {
        for (int attempt = 1; ; attempt++) {
            GitCommand.Result push = git.push(remote, commit.name() + ":" + head);
            // A push that reports failure may have arrived all the same.
            Optional<ObjectId> tip = push.succeeded() ? Optional.of(commit) : fetchAfterPush(attempt);
            if (tip.filter(commit::equals).isPresent()) {
                set(bookmark, commit);
                var copy = new Local(repository, name);
                copy.commit().ifPresent(old -> copy.advance(Optional.of(old), commit));
                return true;
            } else if (tip.isPresent() && !tip.equals(parent)) {
                return false;
            } else if (attempt == PUSH_ATTEMPTS) {
                throw new Failure("Cannot push the ledger " + this
                        + ". The pipeline needs the right to push that branch. " + Wording.oneLine(push.output()));
            }
        }
    }

    /** A remote that is away for a moment must not end a run that has a job stopped or a table deleted. */
    private Optional<ObjectId> fetchAfterPush(int attempt) {
        try {
            return list(head).isEmpty() ? Optional.empty() : Optional.of(fetchHead());
        } catch (Failure e) {
            if (attempt == PUSH_ATTEMPTS) {
                throw e;
            }
            timing.backOff(attempt + 2);
            return Optional.empty();
        }
    }

    /** Some hosts take only branches and tags. Each clone then has just its own bookmark. */
    @Override
    public void bookmark(ObjectId commit) {
        takesBookmarks = takesBookmarks
                && git.push(remote, "+" + commit.name() + ":" + bookmark).succeeded();
    }

    @Override
    public String toString() {
        return name + " on " + remote;
    }
}
