package dev.metaplan.dataworks.model.kind.catalog;

import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;

/** What is asked about the columns of every table in every build. It is noted on their list, which the cache then need not unpack. */
public enum ColumnFact {
    NOT_EMPTY(1),
    /** One has a name that must be checked more closely. */
    ODD_NAME(2),
    /** The name or type of one is missing or has a mistake. */
    UNREADABLE(4),
    /** A flag with a mistake counts, as it may have been meant as true. */
    PRIMARY_KEY(8),
    CUSTOM_ATTRIBUTES(16);

    private final int bit;

    ColumnFact(int bit) {
        this.bit = bit;
    }

    public static Sequence note(Sequence columns) {
        return columns.withNotes(flagsOf(columns));
    }

    public boolean holdsFor(Items<ColumnSpec> columns) {
        int noted = columns.node() instanceof Sequence list ? list.notes() : 0;
        return ((noted != 0 ? noted : flagsOf(columns.node())) & flag(true)) != 0;
    }

    private int flag(boolean holds) {
        return holds ? bit : 0;
    }

    private static int flagsOf(Node columns) {
        int flags = 0;
        for (Node item : columns.items()) {
            var column = new ColumnSpec(item);
            Node name = column.name();
            Node key = column.primaryKey();
            flags |= NOT_EMPTY.flag(true)
                    | ODD_NAME.flag(!isPlain(name.text()))
                    | UNREADABLE.flag(!name.isKnown() || !column.type().isKnown())
                    | PRIMARY_KEY.flag(key.isTrue() || key.isUnknown())
                    | CUSTOM_ATTRIBUTES.flag(!item.get(Keys.CUSTOM_ATTRIBUTES).isAbsent());
        }
        return flags;
    }

    /** The expression of {@link Catalog#ENTITY_NAME} accepts these, but is too slow for a million columns. */
    private static boolean isPlain(String name) {
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            boolean letter = (next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z');
            if (!letter && (i == 0 || (next != '_' && (next < '0' || next > '9')))) {
                return false;
            }
        }
        return !name.isEmpty() && name.length() <= Catalog.ENTITY_NAME.maxLength();
    }
}
