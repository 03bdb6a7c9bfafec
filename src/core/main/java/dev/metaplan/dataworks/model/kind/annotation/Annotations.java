package dev.metaplan.dataworks.model.kind.annotation;

import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.text.address.Address;
import java.util.Optional;

/** Where people's words about a native table, or about one of its columns, are declared. A column is empty for the table. */
public final class Annotations {
    private Annotations() {}

    /** Empty where DataWorks keeps nothing for such a column. The annotation need not be declared yet. */
    public static Optional<Address> of(String tableId, String column) {
        return column.isEmpty() || AnnotationKind.takesColumns(tableId)
                ? Optional.of(new Address(Catalog.ANNOTATION, tableId))
                : Optional.empty();
    }

    /** The service's name for the type of what is annotated. */
    public static String entityType(Address annotation, String column) {
        return annotation.path().replaceFirst("-table:.*", column.isEmpty() ? "-table" : "-column");
    }
}
