package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** A view with the keys that mean the same in several kinds, and in their parts. */
public interface SharedKeys extends View {
    default Node name() {
        return node().get(Keys.NAME);
    }

    default Node id() {
        return node().get(Keys.ID);
    }

    default Node type() {
        return node().get(Keys.TYPE);
    }

    default Node description() {
        return node().get(Keys.DESCRIPTION);
    }

    default Node displayName() {
        return node().get(Keys.DISPLAY_NAME);
    }

    default Node attributes() {
        return node().get(Keys.ATTRIBUTES);
    }

    default Node external() {
        return node().get(Keys.EXTERNAL);
    }

    default Node customAttributes() {
        return node().get(Keys.CUSTOM_ATTRIBUTES);
    }

    default Node searchFilterEnabled() {
        return node().get(Keys.SEARCH_FILTER_ENABLED);
    }

    default Items<ColumnSpec> columns() {
        return new Items<>(node().get(Keys.COLUMNS), ColumnSpec::new, Keys.NAME);
    }
}
