package dev.metaplan.dataworks.finding;

import dev.metaplan.dataworks.secret.SecretText;

/** Ends a goal with a message that says what happened and what to do. It is never shown with a stack trace. */
public class Failure extends RuntimeException {
    public Failure(String message) {
        super(SecretText.masked(message));
    }

    public Failure(String message, Throwable cause) {
        super(SecretText.masked(message), cause);
    }
}
