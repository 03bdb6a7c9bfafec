package dev.metaplan.dataworks.exchange.importing;

import dev.metaplan.dataworks.exchange.edit.Revision;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.lineage.LineageKind;
import dev.metaplan.dataworks.model.spec.LineageSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables and columns of one environment that get other names, and the lineage that follows them. */
final class Moves {
    private final Estate estate;
    private final Map<Address, Move> byOldAddress = new HashMap<>();

    /** @param columns the new names by the old ones */
    private record Move(Address declared, Address becomes, Map<String, String> columns) {}

    Moves(Estate estate) {
        this.estate = estate;
    }

    /** It is done by the revision of the declared table, which may be another than the old one. */
    void add(Address old, Revision revision, Map<String, String> formerNames) {
        if (!old.equals(revision.becomes()) || !formerNames.isEmpty()) {
            Map<String, String> columns = new HashMap<>();
            formerNames.forEach((name, former) -> columns.put(former, name));
            byOldAddress.put(old, new Move(revision.address(), revision.becomes(), columns));
        }
    }

    /** Leaves out the moves of the tables that stay as they are. */
    Stream<Revision> lineage(String environment, Set<Address> staying) {
        return (byOldAddress.isEmpty() ? List.<Resource>of() : estate.all(LineageKind.PREFIX))
                .stream().flatMap(lineage -> {
                    Mapping wanted = lineage.spec()
                            .update(LineageSpec.SRC_ENTITY, end -> moved(end, staying))
                            .update(LineageSpec.DST_ENTITY, end -> moved(end, staying));
                    return wanted.equals(lineage.spec())
                            ? Stream.empty()
                            : Stream.of(Revision.of(environment, lineage.address(), wanted));
                });
    }

    private Node moved(Node end, Set<Address> staying) {
        Function<Address, Optional<Move>> moves = table ->
                Optional.ofNullable(byOldAddress.get(table)).filter(move -> !staying.contains(move.declared()));
        return LineageKind.declared(end)
                .flatMap(address -> address.prefix().equals(Catalog.COLUMN)
                        ? moves.apply(new Address(Catalog.TABLE, address.scope()))
                                .map(move -> Address.of(
                                        Catalog.COLUMN, move.becomes().path(), column(move, address.name())))
                        : moves.apply(address).map(Move::becomes))
                .map(Address::toString)
                .or(() -> NativeIds.parse(end.text())
                        .flatMap(id -> NativeIds.table(id, estate)
                                .flatMap(table -> moves.apply(table.address())
                                        .flatMap(move -> nativeId(id, table.address(), move)))))
                .filter(text -> !text.equals(end.text()))
                .<Node>map(Scalar::of)
                .orElse(end);
    }

    /** Within its database, the rest of the id stays as it was spelt. */
    private Optional<String> nativeId(NativeIds.Parts id, Address old, Move move) {
        String start =
                id.tableId().substring(0, id.tableId().length() - id.table().length());
        return (old.scope().equals(move.becomes().scope())
                        ? Optional.of(start + move.becomes().name())
                        : NativeIds.of(move.becomes(), estate))
                .map(table -> id.column().isEmpty() ? table : Ids.column(table, column(move, id.column())));
    }

    private static String column(Move move, String name) {
        return move.columns().getOrDefault(name, name);
    }
}
