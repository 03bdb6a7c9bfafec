package dev.metaplan.dataworks.model.kind.catalog;

import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import java.util.function.Predicate;

/** What is asked about the columns of every table in every build. It is noted on their list, which the cache then need not unpack. */
public enum ColumnFact {
    NOT_EMPTY(column -> true),
    /** One has a name that must be checked more closely. */
    ODD_NAME(column -> !Catalog.ENTITY_NAME.accepts(column.name().text())),
    /** The name of one is missing, or its name or type has a mistake. */
    UNREADABLE(column -> !column.name().isKnown() || column.type().isUnknown()),
    UNTYPED(column -> column.type().isEmpty()),
    /** A flag with a mistake counts, as it may have been meant as true. */
    PRIMARY_KEY(column -> column.primaryKey().isTrue() || column.primaryKey().isUnknown()),
    DECLASSIFIED(column -> !column.declassify().isAbsent()),
    CUSTOM_ATTRIBUTES(column -> !column.node().get(Keys.CUSTOM_ATTRIBUTES).isAbsent());

    @SuppressWarnings("ImmutableEnumChecker")
    private final Predicate<ColumnSpec> test;

    ColumnFact(Predicate<ColumnSpec> test) {
        this.test = test;
    }

    public static Sequence note(Sequence columns) {
        return columns.withNotes(bitsOf(columns));
    }

    public boolean holdsFor(Items<ColumnSpec> columns) {
        int noted = columns.node() instanceof Sequence list ? list.notes() : 0;
        return ((noted != 0 ? noted : bitsOf(columns.node())) & bit()) != 0;
    }

    @SuppressWarnings("EnumOrdinal")
    private int bit() {
        return 1 << ordinal();
    }

    private static int bitsOf(Node columns) {
        int bits = 0;
        ColumnFact[] facts = values();
        for (Node item : columns.items()) {
            var column = new ColumnSpec(item);
            for (ColumnFact fact : facts) {
                if ((bits & fact.bit()) == 0 && fact.test.test(column)) {
                    bits |= fact.bit();
                }
            }
        }
        return bits;
    }
}
