package dev.metaplan.dataworks.sql.token;

/** A statement cannot be read, or does not fit the tables. The message is the cause, as part of a sentence. */
public final class Unreadable extends RuntimeException {
    public Unreadable(String cause) {
        super(cause, null, false, false);
    }
}
