package dev.metaplan.dataworks.emulator.catalog;

/** A column as it is in the source database. The reads show its primary and foreign key only in MaxCompute. */
public record CrawledColumn(
        String name, String type, String comment, boolean primaryKey, boolean foreignKey, boolean partitionKey) {

    public static CrawledColumn of(String name, String type) {
        return of(name, type, "");
    }

    public static CrawledColumn of(String name, String type, String comment) {
        return new CrawledColumn(name, type, comment, false, false, false);
    }

    public CrawledColumn asPrimaryKey() {
        return new CrawledColumn(name, type, comment, true, foreignKey, partitionKey);
    }

    public CrawledColumn asForeignKey() {
        return new CrawledColumn(name, type, comment, primaryKey, true, partitionKey);
    }

    public CrawledColumn asPartitionKey() {
        return new CrawledColumn(name, type, comment, primaryKey, foreignKey, true);
    }
}
