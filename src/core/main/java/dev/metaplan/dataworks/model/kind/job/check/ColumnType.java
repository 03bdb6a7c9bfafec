package dev.metaplan.dataworks.model.kind.job.check;

import dev.metaplan.dataworks.model.kind.flow.Engine;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a column's type can hold, whichever engine spells it. Equal for two spellings of one type.
 *
 * @param size the characters or bytes of a text, the digits before a decimal's point, or the bits of an integer's highest value;
 *     0 where the type does not say
 * @param scale the digits after a decimal's point
 * @param spelling empty unless the other parts leave out something that tells types apart
 */
record ColumnType(Family family, int size, int scale, String spelling) {
    /** Reads each spelling once, since shards repeat theirs. */
    static final class Reader {
        private final Map<Map.Entry<String, Engine>, ColumnType> known = new HashMap<>();

        ColumnType of(String type, Engine engine) {
            return known.computeIfAbsent(Map.entry(type, engine), any -> ColumnType.of(type, engine));
        }
    }

    enum Family {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        FLOAT,
        TEXT,
        BINARY,
        DATE,
        TIME,
        DATE_AND_TIME,
        OTHER
    }

    private static final int ANY_LENGTH = Integer.MAX_VALUE;
    // StarRocks and Doris have no longer STRING, so this is where texts of any length usually go.
    private static final int LONG_ENOUGH = 65_533;
    private static final Pattern WRAPPED = Pattern.compile("(?:nullable|lowcardinality)\\((.*)\\)");
    private static final Pattern SIZES =
            Pattern.compile("\\( ?(\\d{1,9}|max)(?: char| byte)? ?(?:, ?(\\d{1,9}) ?)?\\)");
    private static final Pattern NOT_THE_NAME =
            Pattern.compile("\\(.*\\)|<.*>| (unsigned|signed|zerofill)| (character set|charset|collate) .*");

    /** The engine is that of the job's end. It matters where engines give one name different meanings. */
    static ColumnType of(String declared, Engine engine) {
        String text = declared.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        // ClickHouse may wrap a type in both.
        for (int i = 0; i < 2; i++) {
            text = WRAPPED.matcher(text).replaceFirst("$1");
        }
        String name =
                NOT_THE_NAME.matcher(text).replaceAll("").replaceAll(" +", " ").strip();
        Matcher sizes = SIZES.matcher(text);
        boolean sized = sizes.find();
        int size = !sized ? 0 : sizes.group(1).equals("max") ? ANY_LENGTH : Integer.parseInt(sizes.group(1));
        int scale = sized && sizes.group(2) != null ? Integer.parseInt(sizes.group(2)) : 0;
        int sign = text.contains(" unsigned") || name.startsWith("uint") ? 0 : 1;
        String spelling = text.replace(" ", "");
        return switch (name) {
            case "bool", "boolean" -> plain(Family.BOOLEAN, 0);
            case "tinyint", "uint8" -> plain(Family.INTEGER, 8 - sign);
            case "int8" -> plain(Family.INTEGER, engine == Engine.CLICKHOUSE ? 7 : 63);
            case "smallint", "int2", "smallserial", "int16", "uint16" -> plain(Family.INTEGER, 16 - sign);
            case "mediumint" -> plain(Family.INTEGER, 24 - sign);
            case "int", "integer", "int4", "int32", "uint32" -> plain(Family.INTEGER, 32 - sign);
            case "serial" -> plain(Family.INTEGER, engine == Engine.MYSQL ? 64 : 31);
            case "bigint", "bigserial", "int64", "uint64" -> plain(Family.INTEGER, 64 - sign);
            case "largeint", "int128", "uint128" -> plain(Family.INTEGER, 128 - sign);
            case "decimal", "numeric", "number", "dec" -> new ColumnType(Family.DECIMAL, size - scale, scale, "");
            case "float", "real", "float4", "float32" -> plain(Family.FLOAT, 32);
            case "double", "double precision", "float8", "float64" -> plain(Family.FLOAT, 64);
            case "char",
                    "character",
                    "nchar",
                    "bpchar",
                    "varchar",
                    "character varying",
                    "nvarchar",
                    "varchar2",
                    "nvarchar2" -> plain(Family.TEXT, size);
            case "tinytext" -> plain(Family.TEXT, 255);
            case "text", "mediumtext", "longtext", "ntext", "string", "clob", "nclob" ->
                plain(Family.TEXT, sized ? size : ANY_LENGTH);
            case "enum", "set", "json", "jsonb", "xml", "uuid", "array", "map", "struct" ->
                new ColumnType(Family.TEXT, 0, 0, name);
            case "binary", "varbinary", "raw" -> plain(Family.BINARY, size);
            case "blob", "mediumblob", "longblob", "bytea" -> plain(Family.BINARY, ANY_LENGTH);
            case "time", "timetz" -> new ColumnType(Family.TIME, 0, 0, spelling);
            case "date" -> plain(Family.DATE, 0);
            case "datetime", "datetime2", "timestamp", "timestamp_ntz", "timestamp without time zone" ->
                plain(Family.DATE_AND_TIME, 0);
            case "timestamptz", "timestamp with time zone" -> new ColumnType(Family.DATE_AND_TIME, 0, 0, "zoned");
            default -> new ColumnType(Family.OTHER, 0, 0, spelling);
        };
    }

    private static ColumnType plain(Family family, int size) {
        return new ColumnType(family, size, 0, "");
    }

    /** False only where values of the other type are refused or cut. A type that is not known holds anything, and fits anywhere. */
    boolean holds(ColumnType other) {
        return switch (other.family) {
            case TEXT, BINARY ->
                switch (family) {
                    case TEXT, BINARY -> size == 0 || size >= Math.min(other.size, LONG_ENOUGH);
                    case TIME, OTHER -> true;
                    default -> false;
                };
            case INTEGER, DECIMAL -> holdsNumber(other);
            case FLOAT -> family != Family.INTEGER && family != Family.BOOLEAN;
            case DATE -> family != Family.BOOLEAN;
            case TIME -> family != Family.DATE;
            case DATE_AND_TIME ->
                family != Family.BOOLEAN && family != Family.DATE && (family != Family.INTEGER || size >= 31);
            case BOOLEAN, OTHER -> true;
        };
    }

    private boolean holdsNumber(ColumnType number) {
        boolean isInteger = number.family == Family.INTEGER;
        return switch (family) {
            // MySQL and Oracle keep their flags in the smallest number.
            case BOOLEAN -> isInteger ? number.size <= 8 : number.size <= 1 && number.scale == 0;
            // Most warehouses have nothing wider than a signed BIGINT, and the usual ids of 20 digits stay far below
            // its end.
            case INTEGER ->
                number.scale == 0
                        && ((size == 63 && number.digits() <= 20)
                                || (isInteger ? size >= number.size : digits() >= number.size));
            case DECIMAL -> (size == 0 && scale == 0) || (size >= number.digits() && scale >= number.scale);
            case TEXT -> size == 0 || size >= number.digits() + number.scale;
            default -> true;
        };
    }

    private int digits() {
        return family == Family.INTEGER ? (int) Math.ceil(size * Math.log10(2)) : size;
    }
}
