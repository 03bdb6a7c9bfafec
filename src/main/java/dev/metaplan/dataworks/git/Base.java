package dev.metaplan.dataworks.git;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;

/**
 * The ref that a diff is asked to compare with.
 *
 * @param source the property or CI variable that names it
 * @param fallback a commit that CI offers in case the branch was not fetched, or empty
 */
public record Base(String ref, String source, String fallback) {
    private static final String PROPERTY = "dataworks.base";
    private static final List<String> CI_VARIABLES =
            List.of("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "CHANGE_TARGET", "ghprbTargetBranch");

    /** The property's ref, or else the target of the pull request that GitHub Actions, GitLab CI or Jenkins is building. */
    public static Optional<Base> named(String property, Map<String, String> environment) {
        if (!property.isEmpty()) {
            return Optional.of(new Base(property, PROPERTY, ""));
        }
        return CI_VARIABLES.stream()
                .filter(name -> !environment.getOrDefault(name, "").isBlank())
                .findFirst()
                .map(name -> new Base(
                        environment.getOrDefault(name, ""),
                        name,
                        environment.getOrDefault("CI_MERGE_REQUEST_DIFF_BASE_SHA", "")));
    }

    /** The last commit that this ref and HEAD share. */
    public RevCommit mergeBase(Checkout checkout) {
        List<String> remotes = checkout.remotes();
        Stream<String> tracking = remotes.stream().map(remote -> Constants.R_REMOTES + remote + "/" + ref);
        // On a CI runner a local branch of that name is a leftover, and the remote's is the truth.
        Stream<String> spellings = source.equals(PROPERTY)
                ? Stream.concat(Stream.of(ref), tracking)
                : Stream.concat(tracking, Stream.of(Constants.R_HEADS + ref, fallback));
        String remote = remotes.stream()
                .filter(name -> ref.startsWith(name + "/"))
                .findFirst()
                .orElse(remotes.isEmpty() ? "origin" : remotes.get(0));
        RevCommit target = spellings
                .filter(name -> !name.isEmpty())
                .flatMap(name -> checkout.commit(name).stream())
                .findFirst()
                .orElseThrow(() -> new Failure(this + " is not in this " + (checkout.isShallow() ? "shallow " : "")
                        + "clone. " + fetchAdvice(checkout, remote)));
        RevCommit head = checkout.commit(Constants.HEAD)
                .orElseThrow(() -> new Failure("HEAD has no commit yet, so it shares none with " + quote(ref) + "."));
        return Checkout.reading(() -> {
                    try (var walk = new RevWalk(checkout.repository())) {
                        walk.setRevFilter(RevFilter.MERGE_BASE);
                        walk.markStart(List.of(walk.parseCommit(head), walk.parseCommit(target)));
                        return Optional.ofNullable(walk.next());
                    }
                })
                .orElseThrow(() -> new Failure(
                        checkout.isShallow()
                                ? "This shallow clone does not reach the commit where HEAD left " + quote(ref) + ". "
                                        + fetchAdvice(checkout, remote)
                                : this + " has no history in common with HEAD."));
    }

    private String fetchAdvice(Checkout checkout, String remote) {
        String branch = ref.replaceFirst("^(refs/heads/|(refs/remotes/)?" + Pattern.quote(remote) + "/)", "");
        String fetch = "Run: git fetch " + (checkout.isShallow() ? "--unshallow " : "") + remote;
        if (branch.matches("[0-9a-f]{7,40}") || !Repository.isValidRefName(Constants.R_HEADS + branch)) {
            return fetch;
        }
        String refspec = "+refs/heads/" + branch + ":refs/remotes/" + remote + "/" + branch;
        return fetch + " " + (branch.matches("[\\w./-]+") ? refspec : "'" + refspec.replace("'", "'\\''") + "'");
    }

    @Override
    public String toString() {
        return "The base " + quote(ref) + ", named by " + source + ",";
    }
}
