package dev.metaplan.dataworks.model.kind.catalog;

import dev.metaplan.dataworks.text.address.Address;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The service's type names and ids. The ids of extended databases, tables and columns are inferred from the native
 * scheme, and this is the one place that assumes so.
 */
public final class Ids {
    /** The pattern of a table's id: type, instance, catalog, database, schema and name. */
    public static final String TABLE_ID = "[a-z0-9_]+-table(:[^:]*){2}:[^:]+:[^:]*:[^:]+";

    private static final String PLAIN = "custom_entity-";
    private static final Pattern EXTENDED_TYPE = Pattern.compile("custom_([A-Za-z0-9_]+)-(database|table|column)");

    private static final Pattern CUSTOM_ID = Pattern.compile("custom_(?:entity-([^:]+)|([^:]+)-(table|column)):(.+)");

    private Ids() {}

    /** The id of a catalog object; for an entity type, its type name. */
    public static String of(Address address) {
        List<String> at = address.segments();
        return switch (address.prefix()) {
            case Catalog.CUSTOM_ATTRIBUTE -> Catalog.CUSTOM_ATTRIBUTE + ":" + address.path();
            case Catalog.ENTITY_TYPE ->
                (address.path().endsWith(Catalog.EXTENDED_SUFFIX) ? "custom_" : PLAIN) + address.path();
            case Catalog.ENTITY -> entityType(address) + ":" + at.get(1);
            case Catalog.DATABASE -> entityType(address) + ":" + at.get(1) + "::" + at.get(2);
            default ->
                entityType(address) + ":" + at.get(1) + "::" + at.get(2) + "::"
                        + String.join(":", at.subList(3, at.size()));
        };
    }

    /** The type name of an entity, database, table or column. */
    public static String entityType(Address address) {
        return address.prefix().equals(Catalog.ENTITY)
                ? PLAIN + address.segment(0)
                : "custom_" + address.segment(0) + "-" + address.prefix();
    }

    /** The id of an instance, given as {@code type/instance}. */
    public static String instance(String typeAndInstance) {
        return "custom_" + typeAndInstance.replace('/', ':');
    }

    /** The name of a custom attribute, from its id or its name. */
    public static String attributeName(String id) {
        return id.replace(Catalog.CUSTOM_ATTRIBUTE + ":", "");
    }

    public static String column(String tableId, String name) {
        return tableId.replaceFirst("-table:", "-column:") + ":" + name;
    }

    /** The declaration behind a custom type name; empty for a native type. */
    public static Optional<Address> definitionOf(String entityType) {
        if (entityType.startsWith(PLAIN)) {
            return Optional.of(new Address(Catalog.ENTITY_TYPE, entityType.substring(PLAIN.length())));
        }
        Matcher extended = EXTENDED_TYPE.matcher(entityType);
        return extended.matches()
                ? Optional.of(new Address(Catalog.ENTITY_TYPE, extended.group(1) + Catalog.EXTENDED_SUFFIX))
                : Optional.empty();
    }

    /** The address of a custom entity, table or column; empty for any other id. */
    public static Optional<Address> addressOf(String id) {
        Matcher custom = CUSTOM_ID.matcher(id);
        if (!custom.matches()) {
            return Optional.empty();
        }
        String path = custom.group(4).replaceAll(":+", "/");
        return Optional.of(
                custom.group(1) != null
                        ? Address.of(Catalog.ENTITY, custom.group(1), path)
                        : Address.of(custom.group(3), custom.group(2), path));
    }

    /** The id of the database, project or schema that holds a native table. Its list is {@link #listerOf} that id. */
    public static String parentOfNativeTable(String id) {
        String parent = id.substring(0, id.lastIndexOf(':'));
        String level = !parent.endsWith(":") ? "-schema:" : id.startsWith("maxcompute-") ? "-project:" : "-database:";
        return parent.replaceFirst(":$", "").replaceFirst("-table:", level);
    }

    /** What to ask for the tables of a database, project or schema. Only Hologres and MaxCompute serve schemas as such. */
    public static String listerOf(String parentId) {
        return parentId.matches("(?!holo-|maxcompute-)[^:]+-schema:.*")
                ? parentId.substring(0, parentId.lastIndexOf(':')).replaceFirst("-schema:", "-database:")
                : parentId;
    }

    /** Whether a native id is that of this instance, catalog, database or schema, or of something below it. */
    public static boolean isWithin(String id, String containerId) {
        return withoutLevel(id).startsWith(withoutLevel(containerId));
    }

    private static String withoutLevel(String id) {
        return id.replaceFirst("^([^:-]*)-[^:]*", "$1") + ":";
    }
}
