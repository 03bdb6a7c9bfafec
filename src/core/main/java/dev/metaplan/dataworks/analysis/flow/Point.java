package dev.metaplan.dataworks.analysis.flow;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.spec.ColumnSpec;
import dev.metaplan.dataworks.model.spec.Items;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.Locale;
import java.util.Optional;

/**
 * A place where data is.
 *
 * @param holder the address of a table or entity, a native id, or where a job writes to a table that is not declared
 * @param column empty for the whole of it
 */
public record Point(String holder, String column) {
    private static final String LEAF = "data-source/";
    private static final String TABLE = Catalog.TABLE + "/";

    public static Point whole(Address address) {
        return new Point(address.toString(), "");
    }

    static Point leaf(String dataSource, String table) {
        return new Point(LEAF + dataSource + "/" + table, "");
    }

    /** From an address or a native id. An id stands for the declared object that has it, if there is one. */
    public static Point of(String text, Estate estate) {
        Optional<NativeIds.Parts> id = NativeIds.parse(text);
        if (id.isPresent()) {
            String holder = NativeIds.table(id.get(), estate)
                    .map(table -> table.address().toString())
                    .orElse(id.get().tableId());
            return new Point(holder, "").column(id.get().column(), estate);
        }
        Address address = Ids.addressOf(text).orElse(Address.parse(text));
        return address.prefix().equals(Catalog.COLUMN)
                ? whole(new Address(Catalog.TABLE, address.scope())).column(address.name(), estate)
                : new Point(Ids.addressOf(text).map(Address::toString).orElse(text), "");
    }

    /** A column of the same holder, in the spelling that its declaration has. */
    Point column(String name, Estate estate) {
        return new Point(
                holder,
                name.isEmpty()
                        ? ""
                        : columns(estate)
                                .namedInAnyCase(name)
                                .name()
                                .or(Scalar.of(name))
                                .text());
    }

    public Optional<Resource> resource(Estate estate) {
        return estate.find(Address.parse(holder));
    }

    /** The Database of a table. One that has a native id also stands for the tables that it does not declare. */
    public Optional<Resource> database(Estate estate) {
        return holder.startsWith(TABLE)
                ? estate.find(
                        new Address(Catalog.DATABASE, Address.parse(holder).scope()))
                : NativeIds.parse(holder)
                        .flatMap(id -> NativeIds.database(Ids.parentOfNativeTable(id.tableId()), estate));
    }

    /** Those that its holder declares. */
    public Items<ColumnSpec> columns(Estate estate) {
        return new TableSpec(resource(estate).<Node>map(Resource::spec).orElse(Scalar.ABSENT)).columns();
    }

    public boolean isWhole() {
        return column.isEmpty();
    }

    public String address() {
        if (isWhole()) {
            return holder;
        } else if (holder.startsWith(TABLE)) {
            return Catalog.COLUMN + "/" + holder.substring(TABLE.length()) + "/" + column;
        }
        return holder.startsWith(LEAF) ? holder + "/" + column : Ids.column(holder, column);
    }

    /** A short name for its holder, as in {@code shop.orders}. */
    public String label() {
        Address address = Address.parse(holder);
        if (holder.startsWith(TABLE)) {
            return address.segment(2) + "." + address.name();
        }
        return holder.startsWith(LEAF) || address.prefix().equals(Catalog.ENTITY)
                ? address.path().replaceFirst("/", ": ")
                : holder;
    }

    Point folded() {
        return new Point(NativeIds.folded(holder), column.toLowerCase(Locale.ROOT));
    }
}
