package dev.metaplan.dataworks.sql;

/** A statement cannot be read, or does not fit the tables. The message is the cause, as part of a sentence. */
final class Unreadable extends RuntimeException {
    Unreadable(String cause) {
        super(cause, null, false, false);
    }
}
