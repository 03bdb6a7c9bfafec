package dev.metaplan.dataworks.exchange.dictionary;

import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Map;

/**
 * Which column of a sheet holds what.
 *
 * @param roles the columns that say what a row is about, and how old it is
 * @param fields by field, as in {@link DictionaryRow}
 */
record HeaderRow(List<String> names, Map<Role, Integer> roles, Map<String, Integer> fields) {
    static final String ADDRESS = "address";
    static final String REVISION = "revision";
    private static final List<String> FIXED = List.of(ADDRESS, Keys.TYPE, Keys.COMMENT, REVISION);

    enum Role {
        ADDRESS,
        TYPE,
        REVISION,
        DATABASE,
        TABLE,
        COLUMN
    }

    /** An attribute that is called like a fixed column gets a longer name. */
    static String nameOf(String field) {
        return field.equals(DictionaryRow.COMMENT)
                ? Keys.COMMENT
                : FIXED.contains(Headings.fold(field)) ? Keys.CUSTOM_ATTRIBUTES + "." + field : field;
    }

    /** -1 if there is none. */
    int column(Role role) {
        return roles.getOrDefault(role, -1);
    }

    int revision() {
        return column(Role.REVISION);
    }

    /** Whether rows give the names of tables and columns, as a steward's own sheet does, and no address. */
    boolean byNames() {
        return !roles.containsKey(Role.ADDRESS);
    }

    /** The column that says what a row is about. */
    int subject() {
        return column(byNames() ? Role.COLUMN : Role.ADDRESS);
    }

    boolean knows(int column) {
        return roles.containsValue(column) || fields.containsValue(column);
    }

    String name(int column) {
        return column < names.size() ? names.get(column) : "";
    }

    /** Such as {@code C (comment)}. */
    String label(int column) {
        var letters = new StringBuilder();
        for (int rest = column; rest >= 0; rest = rest / 26 - 1) {
            letters.insert(0, (char) ('A' + rest % 26));
        }
        return letters + (name(column).isEmpty() ? "" : " (" + Wording.shorten(name(column), 40) + ")");
    }
}
