package dev.metaplan.dataworks.text.finding;

import dev.metaplan.dataworks.text.secret.SecretText;

/** Ends a goal with a message that says what happened and what to do. It is never shown with a stack trace. */
public class Failure extends RuntimeException {
    public Failure(String message) {
        super(SecretText.masked(message));
    }

    public Failure(String message, Throwable cause) {
        super(SecretText.masked(message), cause);
    }
}
