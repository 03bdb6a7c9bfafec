package dev.metaplan.dataworks.text.schema;

/** What it takes to change one field of a live object. */
public enum Effect {
    /** An update call. */
    UPDATE,
    /** Deleting the object and creating it again. */
    REPLACE,
    /** Nothing can: the API has no way. */
    BLOCKED,
    /** It left the file but cannot be cleared, so it stays and is no longer managed. */
    RELEASE,
    /** Only the ledger holds it. */
    LOCAL
}
