package dev.metaplan.dataworks.model.spec;

/** The keys that several kinds have. Any other is spelt in its view. */
public final class Keys {
    public static final String KIND = "kind";
    public static final String NAME = "name";
    public static final String ID = "id";
    public static final String TEMPLATE = "template";
    public static final String FOR_EACH = "forEach";
    public static final String ENVIRONMENTS = "environments";
    public static final String EXTERNAL = "external";
    public static final String PROTECT = "protect";
    public static final String RENAMED_FROM = "renamedFrom";
    public static final String PROJECT_ID = "projectId";
    public static final String COLUMNS = "columns";
    public static final String CUSTOM_ATTRIBUTES = "customAttributes";
    public static final String COMMENT = "comment";
    public static final String ATTRIBUTES = "attributes";
    public static final String TYPE = "type";
    public static final String DESCRIPTION = "description";
    public static final String DISPLAY_NAME = "displayName";
    public static final String SEARCH_FILTER_ENABLED = "searchFilterEnabled";
    public static final String DISPLAY_ENABLED = "displayEnabled";
    public static final String TRANSFORMATION_RULES = "transformationRules";
    public static final String EXPRESSION = "expression";

    private Keys() {}
}
