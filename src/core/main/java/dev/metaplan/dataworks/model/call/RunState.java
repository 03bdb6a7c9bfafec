package dev.metaplan.dataworks.model.call;

/** Whether an object is running. Only jobs ever are. */
public enum RunState {
    NEVER_STARTED,
    RUNNING,
    /** Stopping, or in a state that we do not know. */
    BUSY,
    STOPPED,
    FINISHED,
    FAILED;

    public boolean isActive() {
        return this == RUNNING || this == BUSY;
    }
}
