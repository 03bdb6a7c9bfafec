package dev.metaplan.dataworks.remote.api;

import dev.metaplan.dataworks.text.finding.Failure;

/** A call that did not succeed. Its message has the action, the service's code and the RequestId. */
public final class ApiException extends Failure {

    /** What the failure says about the call, and about trying again. */
    public enum Cause {
        /** Not applied; it may work after a pause. */
        THROTTLED,
        /** It may or may not have been applied: a server fault, an error page or no answer. */
        UNCLEAR,
        /** The object is not there. */
        NOT_FOUND,
        /** The service did not like the request. */
        REFUSED,
        /** HTTP 200 with a flag that says it failed. */
        UNSUCCESSFUL,
        /** This action is not permitted or not offered. */
        DENIED,
        /** No call will work: the quota is spent or the credentials are bad. */
        FATAL
    }

    private final Cause why;

    private final String unexplainedCode;

    ApiException(Cause why, String message) {
        this(why, "", message);
    }

    ApiException(Cause why, String unexplainedCode, String message) {
        super(message);
        this.why = why;
        this.unexplainedCode = unexplainedCode;
    }

    /** Whether the service answered with a code that we do not know. That may be its "not found", and never proves it. */
    public boolean isUnexplained() {
        return !unexplainedCode.isEmpty();
    }

    String unexplainedCode() {
        return unexplainedCode;
    }

    public boolean is(Cause asked) {
        return why == asked;
    }
}
