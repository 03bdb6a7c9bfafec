package dev.metaplan.dataworks.model.estate;

/** What people may add in the console, and a replacement spends many calls on finding. */
public enum ConsoleAddition {
    COLUMN_LINEAGE("columnLineage", "lineage on columns"),
    COLUMN_VALUES("columnValues", "descriptions and custom attribute values on columns"),
    OLD_LINEAGE("oldLineage", "lineage older than 30 days");

    /** The key of the project file under which a team says where there is none. */
    public static final String SETTING = "notInConsole";

    private final String key;
    private final String phrase;

    ConsoleAddition(String key, String phrase) {
        this.key = key;
        this.phrase = phrase;
    }

    public String key() {
        return key;
    }

    public String phrase() {
        return phrase;
    }
}
