package dev.metaplan.dataworks.exchange.dictionary;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.annotation.Annotations;
import dev.metaplan.dataworks.model.kind.catalog.Ids;
import dev.metaplan.dataworks.model.kind.catalog.NativeIds;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where the files keep one cell.
 *
 * @param owner it need not be declared yet, if it is an annotation
 * @param column empty for the resource itself
 * @param keys from there to the value
 */
public record Slot(Address owner, String column, List<String> keys) {
    /**
     * A crawler keeps a native table, so what people say about it goes to its annotation. Where DataWorks takes none for a
     * column, and where the table's own file has the attribute already, it goes to that file.
     */
    static Slot of(Asset point, String field, Estate estate) {
        Optional<Address> declared = point.resource(estate).map(Resource::address);
        Optional<String> id = declared.isEmpty()
                ? Optional.of(point.holder())
                : declared.filter(address -> Kinds.has(address, Capability.HOLDS_ROWS))
                        .flatMap(table -> NativeIds.of(table, estate));
        boolean isComment = field.equals(DictionaryRow.COMMENT);
        List<String> attribute = List.of(Keys.CUSTOM_ATTRIBUTES, field);
        Optional<Slot> own = declared.map(
                address -> new Slot(address, point.column(), isComment ? List.of(Keys.COMMENT) : attribute));
        List<String> annotated = isComment ? List.of(point.isWhole() ? TableSpec.README : Keys.DESCRIPTION) : attribute;
        return id.flatMap(table -> Annotations.of(table, point.column()))
                .map(annotation -> new Slot(annotation, point.column(), annotated))
                .filter(annotation -> isComment
                        || !annotation.text(estate).isEmpty()
                        || own.map(slot -> slot.text(estate)).orElse("").isEmpty())
                .or(() -> own)
                .orElseThrow();
    }

    String text(Estate estate) {
        Node value = estate.find(owner).<Node>map(Resource::spec).orElse(Scalar.ABSENT);
        value = column.isEmpty()
                ? value
                : new TableSpec(value).columns().named(column).node();
        for (String key : keys) {
            value = value.get(key);
        }
        return value.text();
    }

    List<String> steps() {
        return Stream.concat(column.isEmpty() ? Stream.empty() : Stream.of(Keys.COLUMNS, column), keys.stream())
                .toList();
    }

    /** As reports show it. */
    String path() {
        return (column.isEmpty() ? "" : Keys.COLUMNS + "[" + column + "].") + String.join(".", keys);
    }

    /** The service's name for the type of what holds it. */
    String entityType() {
        return Kinds.has(owner, Capability.OVERLAY)
                ? Annotations.entityType(owner, column)
                : Ids.entityType(Address.parse(new Asset(owner.toString(), column).address()));
    }
}
