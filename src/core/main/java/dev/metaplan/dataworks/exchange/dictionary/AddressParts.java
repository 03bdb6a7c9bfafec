package dev.metaplan.dataworks.exchange.dictionary;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeDatabases;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.text.address.Address;
import java.util.Collection;
import java.util.List;

/** The columns of an export that repeat parts of the address, to filter on. They are never imported. */
final class AddressParts {
    private static final List<String> WORDS = List.of("database", "table", "column");

    private AddressParts() {}

    /** An attribute keeps a header that it had in older sheets. */
    static List<String> headers(Collection<String> attributes) {
        return WORDS.stream()
                .map(word -> attributes.stream().map(Headings::fold).anyMatch(word::equals)
                        ? HeaderRow.ADDRESS + "." + word
                        : word)
                .toList();
    }

    /** One for each header. An entity has none of them. */
    static List<String> of(String address) {
        List<String> path = Address.parse(address).segments();
        var id = NativeIds.parse(address).orElse(null);
        if (id != null) {
            Address database = NativeDatabases.addressOf(Ids.parentOfNativeTable(id.tableId()));
            return List.of(database.name(), id.table(), id.column());
        }
        return path.size() < 4
                ? List.of("", "", "")
                : List.of(path.get(2), path.get(3), path.size() > 4 ? path.get(4) : "");
    }

    /** -1 for any other header. */
    static int indexOf(String header) {
        return WORDS.indexOf(header.replace(HeaderRow.ADDRESS + ".", ""));
    }

    /** Whether a cell says what an export would. Anything else there is a steward's own note. */
    static boolean isAsExported(HeaderRow header, SheetFormat.Line line, int column) {
        int part = header.byNames() ? -1 : indexOf(header.name(column));
        return part >= 0
                && SheetRow.text(line, column)
                        .equals(of(SheetRow.text(line, header.subject())).get(part));
    }
}
