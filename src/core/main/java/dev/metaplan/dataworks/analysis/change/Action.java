package dev.metaplan.dataworks.analysis.change;

/** What happens to one resource. */
public enum Action {
    CREATE,
    ADOPT,
    UPDATE,
    REPLACE,
    DELETE,
    FORGET,
    BLOCKED;

    public boolean destroys() {
        return this == REPLACE || this == DELETE;
    }
}
