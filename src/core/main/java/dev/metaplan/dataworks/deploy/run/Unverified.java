package dev.metaplan.dataworks.deploy.run;

import dev.metaplan.dataworks.text.finding.Failure;

/** A write may or may not have been applied, and the service could not be made to say which. */
final class Unverified extends Failure {
    Unverified(String message) {
        super(message);
    }

    Unverified(String message, Failure cause) {
        super(message, cause);
    }
}
