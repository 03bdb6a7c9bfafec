package dev.metaplan.dataworks.sql.schema;

/** Whether a condition holds, as far as the scripts alone can tell. */
public enum Truth {
    NO,
    MAYBE,
    YES;

    public static Truth of(boolean holds) {
        return holds ? YES : NO;
    }

    public Truth and(Truth other) {
        return compareTo(other) < 0 ? this : other;
    }

    public Truth or(Truth other) {
        return compareTo(other) > 0 ? this : other;
    }

    public Truth not() {
        return this == MAYBE ? MAYBE : of(this == NO);
    }
}
