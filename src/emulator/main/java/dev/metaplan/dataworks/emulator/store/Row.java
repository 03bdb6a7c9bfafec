package dev.metaplan.dataworks.emulator.store;

/** An immutable record that Jackson can write to the journal and read back. */
public interface Row {
    String id();

    long createTime();

    /** What the journal keeps of it. */
    default Row stored() {
        return this;
    }
}
