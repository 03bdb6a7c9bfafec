package dev.metaplan.dataworks.sql.ddl;

import java.util.List;
import java.util.function.Consumer;

/** One action of ALTER TABLE. It is optional if it says IF EXISTS or IF NOT EXISTS. */
sealed interface Alteration {
    record AddColumn(ColumnDefinition column, boolean optional) implements Alteration {}

    record DropColumn(String name, boolean optional) implements Alteration {}

    /** What the definition leaves out stays as it is. */
    record ChangeColumn(String name, ColumnDefinition column, boolean optional) implements Alteration {
        static ChangeColumn renaming(String name, String newName, boolean optional) {
            return new ChangeColumn(name, new ColumnDefinition(newName, "", null, List.of(), null), optional);
        }

        static ChangeColumn commenting(String name, String comment, boolean optional) {
            return new ChangeColumn(name, new ColumnDefinition(name, "", comment, List.of(), null), optional);
        }
    }

    record ReplaceColumns(List<ColumnDefinition> columns) implements Alteration {}

    record AddKey(KeyDefinition key) implements Alteration {}

    /** The sort is OTHER if the statement does not say, and the name is empty for the primary key. */
    record DropKey(KeyDefinition.Sort sort, String name, boolean optional, boolean cascade) implements Alteration {
        static final DropKey PRIMARY = new DropKey(KeyDefinition.Sort.PRIMARY, "", true, false);
    }

    /** Anything that leaves the columns alone. */
    record Edit(Consumer<Table> edit) implements Alteration {}

    /** Changes its name or its partitions, which is done even if its columns are not known. */
    record Move(Consumer<Table> move) implements Alteration {}
}
