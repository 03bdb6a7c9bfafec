package dev.metaplan.dataworks.remote.ledger;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import java.time.Instant;
import java.util.Optional;

/**
 * What the ledger says besides its resources.
 *
 * @param doubt why its entries may not say what is live, until a deploy has read everything; or empty
 */
public record Header(Target target, Optional<Source> source, Optional<Lock> lock, String doubt) {

    /** What the ledger belongs to. The source directory is relative to the repository, and what is not recorded is empty. */
    public record Target(String region, String projectId, String sourceDirectory, String account, String endpoint) {
        public static final Target NONE = new Target("", "", "", "", "");

        /** A project may gain a workspace with its first job, and an account label with its second account. */
        boolean continues(Target recorded) {
            return region.equals(recorded.region)
                    && sourceDirectory.equals(recorded.sourceDirectory)
                    && (recorded.projectId.isEmpty() || projectId.equals(recorded.projectId))
                    && (recorded.account.isEmpty() || account.equals(recorded.account));
        }

        /** Why a target that continues the recorded one may still hold other objects. */
        Optional<String> doubtAbout(Target recorded) {
            if (!recorded.endpoint.isEmpty() && !endpoint.equals(recorded.endpoint)) {
                return Optional.of(
                        "The endpoint was " + quote(recorded.endpoint) + " and is now " + quote(endpoint) + ".");
            }
            // A ledger with no endpoint did not record accounts either.
            return recorded.endpoint.isEmpty() || account.equals(recorded.account)
                    ? Optional.empty()
                    : Optional.of("The environment had no account label, and now has " + quote(account) + ".");
        }

        @Override
        public String toString() {
            return "region " + region + (account.isEmpty() ? "" : ", account " + quote(account))
                    + (projectId.isEmpty() ? "" : ", workspace " + projectId) + ", source directory "
                    + quote(sourceDirectory);
        }
    }

    /**
     * The commits of the last deploy that wrote.
     *
     * @param commit where the resources came from
     * @param checkout where the deploy ran; another commit only in a rollback
     * @param time of the checkout's commit, for clones too shallow to tell which is older
     * @param signer stands for the access key or role that was last seen to reach the ledger's account; or empty
     */
    public record Source(String commit, String checkout, Instant time, String signer) {
        public Source signedBy(String other) {
            return new Source(commit, checkout, time, other);
        }
    }

    /** The right to write, until it expires. */
    public record Lock(String runId, String holder, Instant expires) {}

    Header with(Optional<Lock> changed) {
        return new Header(target, source, changed, doubt);
    }

    Header withDoubt(String changed) {
        return new Header(target, source, lock, changed);
    }
}
