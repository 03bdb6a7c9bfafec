package dev.metaplan.dataworks.model.kind.flow;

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
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Something that holds data: a table, an entity, or one column.
 *
 * @param holder the address of a table or entity, a native id, or where a job writes to a table that is not declared
 * @param column empty for the whole of it
 */
public record Asset(String holder, String column) {
    private static final String LEAF = "data-source/";
    private static final String TABLE = Catalog.TABLE + "/";

    public static Asset whole(Address address) {
        return new Asset(address.toString(), "");
    }

    /** A table that is written through a data source, and that no file declares. */
    public static Asset leaf(String dataSource, String table) {
        // Reports cut an address into parts, in which a secret would no longer be recognised.
        return new Asset(LEAF + SecretText.masked(dataSource) + "/" + SecretText.masked(table), "");
    }

    /** From an address or a native id. An id stands for the declared object that has it, if there is one. */
    public static Asset of(String text, Estate estate) {
        Optional<NativeIds.Parts> id = NativeIds.parse(text);
        if (id.isPresent()) {
            String holder = NativeIds.table(id.get(), estate)
                    .map(table -> table.address().toString())
                    .orElse(id.get().tableId());
            return new Asset(holder, "").column(id.get().column(), estate);
        }
        Address address = Ids.addressOf(text).orElse(Address.parse(text));
        return address.prefix().equals(Catalog.COLUMN)
                ? whole(new Address(Catalog.TABLE, address.scope())).column(address.name(), estate)
                : new Asset(Ids.addressOf(text).map(Address::toString).orElse(text), "");
    }

    /** A column of the same holder, in the spelling that its declaration has. */
    public Asset column(String name, Estate estate) {
        Node declared = name.isEmpty()
                ? Scalar.ABSENT
                : columns(estate).namedInAnyCase(name).name();
        return new Asset(holder, declared.isAbsent() ? name : declared.text());
    }

    /** Present if it is behind a data source and no file declares it. */
    public Optional<Edge.Target> asLeaf() {
        if (!holder.startsWith(LEAF)) {
            return Optional.empty();
        }
        Address path = Address.parse(holder.substring(LEAF.length()));
        int dot = path.path().lastIndexOf('.');
        return Optional.of(new Edge.Target(
                path.prefix(),
                "",
                path.path().substring(0, Math.max(0, dot)),
                path.path().substring(dot + 1)));
    }

    /** The name by which SQL would mean its table. */
    public String tableName() {
        return asLeaf().map(Edge.Target::table)
                .orElseGet(() -> holder.substring(Math.max(holder.lastIndexOf('/'), holder.lastIndexOf(':')) + 1));
    }

    /** That of its Database, whether that is declared or not. */
    public Optional<Address> databaseAddress() {
        return Optional.of(holder)
                .filter(text -> text.startsWith(TABLE))
                .map(Address::parse)
                .map(Catalog::databaseOf);
    }

    public Optional<Resource> resource(Estate estate) {
        return estate.find(Address.parse(holder));
    }

    /** The Database of a table. One that has a native id also stands for the tables that it does not declare. */
    public Optional<Resource> database(Estate estate) {
        return holder.startsWith(TABLE)
                ? estate.find(Catalog.databaseOf(Address.parse(holder)))
                : NativeIds.parse(holder)
                        .flatMap(id -> NativeIds.database(Ids.parentOfNativeTable(id.tableId()), estate));
    }

    /** Those of its native table, whether that is declared or not. */
    public List<Resource> annotations(Estate estate) {
        if (estate.all(Catalog.ANNOTATION).isEmpty()) {
            return List.of();
        }
        Optional<String> id = resource(estate).isEmpty()
                ? Optional.of(holder)
                : NativeIds.of(Address.parse(holder), estate).filter(any -> holder.startsWith(TABLE));
        return id.map(known -> NativeIds.annotations(known, estate)).orElse(List.of());
    }

    /** Those that its holder declares. */
    public Items<ColumnSpec> columns(Estate estate) {
        return new TableSpec(resource(estate).<Node>map(Resource::spec).orElse(Scalar.ABSENT)).columns();
    }

    /** False for a column that the declared columns of its holder lack. */
    public boolean mayExistIn(Estate estate) {
        Items<ColumnSpec> declared = columns(estate);
        return isWhole() || declared.isEmpty() || declared.has(column);
    }

    /** The table or entity that it is, or is a column of. */
    public Asset whole() {
        return new Asset(holder, "");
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

    /** The same for all its spellings. */
    public Asset folded() {
        return new Asset(NativeIds.folded(holder), column.toLowerCase(Locale.ROOT));
    }
}
