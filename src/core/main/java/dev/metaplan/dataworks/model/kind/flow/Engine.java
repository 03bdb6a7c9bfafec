package dev.metaplan.dataworks.model.kind.flow;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A family of database products. Jobs, crawlers and people each have their own names for them. */
public enum Engine {
    MYSQL("mysql", "mariadb", "analyticdbformysql"),
    POSTGRESQL("postgresql", "postgres", "holo", "hologres", "redshift", "hybriddbforpostgresql"),
    ORACLE("oracle"),
    SQL_SERVER("sqlserver"),
    MAXCOMPUTE("maxcompute", "odps"),
    HIVE("hive", "hms", "dlf", "oss", "osshdfs"),
    STARROCKS("starrocks", "doris"),
    CLICKHOUSE("clickhouse"),
    MONGODB("mongodb"),
    STREAM("kafka", "datahub", "loghub"),
    /** A team's own type, or a product that comes in several families, such as PolarDB. */
    UNKNOWN;

    private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]");

    private final String names;

    Engine(String... names) {
        this.names = " " + String.join(" ", names) + " ";
    }

    /** From the type of a job's end, of a Database or of a native id. */
    public static Engine of(String type) {
        String name = " " + SEPARATORS.matcher(type.toLowerCase(Locale.ROOT)).replaceAll("") + " ";
        return Stream.of(values())
                .filter(engine -> engine.names.contains(name))
                .findFirst()
                .orElse(UNKNOWN);
    }

    public boolean mayBe(Engine other) {
        return this == other || this == UNKNOWN || other == UNKNOWN;
    }

    /** Whether there may be a level between a database and its tables. */
    public boolean mayHaveSchemas() {
        return this == POSTGRESQL || this == ORACLE || this == SQL_SERVER || this == MAXCOMPUTE || this == UNKNOWN;
    }
}
