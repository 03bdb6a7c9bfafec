package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How a database's scripts are read. */
public enum Dialect {
    /** For scripts of no named dialect: what MySQL, Hive and MaxCompute write. */
    MIXED,
    MYSQL,
    MARIADB,
    POSTGRESQL,
    HOLOGRES,
    ORACLE,
    SQLSERVER,
    HIVE,
    MAXCOMPUTE,
    SPARK,
    FLINK,
    STARROCKS,
    DORIS,
    CLICKHOUSE;

    private static final Map<String, Dialect> ALIASES =
            Map.of("postgres", POSTGRESQL, "holo", HOLOGRES, "mssql", SQLSERVER, "odps", MAXCOMPUTE);

    /** The dialect that a property or a database's type names, in any case. */
    public static Optional<Dialect> named(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(dialect -> Wording.word(dialect).equals(word))
                .findFirst()
                .or(() -> Optional.ofNullable(ALIASES.get(word)));
    }

    public static List<String> names() {
        return Stream.of(values()).map(Wording::word).toList();
    }
}
