package dev.metaplan.dataworks.model.kind.job.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that DataWorks would store, and that then fail, cut values or overwrite rows. */
class LandingChecksTest {
    private static final String DATABASES = """
            - {kind: Database, type: mysql, instance: main, name: farm, external: true, dataSource: farm_db}
            - {kind: Database, type: holo, instance: main, name: raw, external: true, dataSource: [store, store_too]}
            """;
    private static final String TO_HERD = rule("Rename", "expression: herd");

    /** A column is like {@code tag int}, with a star in front if it is in the key. */
    private static String table(String database, String name, String... columns) {
        return "- {kind: Table, database: %s, name: '%s', columns: [%s]}\n"
                .formatted(
                        database,
                        name,
                        Stream.of(columns)
                                .map(column -> column.replaceFirst(
                                        "\\*?(\\S+) (.*)",
                                        "{name: '$1', type: '$2', primaryKey: " + column.startsWith("*") + "}"))
                                .collect(joining(", ")));
    }

    private static String rule(String action, String expression) {
        return "{ruleName: %1$s, ruleActionType: %1$s, ruleTargetType: Table, ruleExpression: {%2$s}}"
                .formatted(action, expression);
    }

    private static String renames(String... pairs) {
        return rule(
                "ColumnMapping",
                Stream.of(pairs)
                        .map(pair -> "{sourceColName: " + pair.replace(">", ", dstColName: ") + "}")
                        .collect(joining(", ", "columnMapping: [", "]")));
    }

    private static String adds(String name, String type, String value) {
        return rule(
                "AddColumn",
                "columns: [{columnName: %s, columnValueType: %s, columnValue: '%s'}]".formatted(name, type, value));
    }

    private static String job(String tables, String... rules) {
        return """
                - {kind: DIJob, name: copy, migrationType: Full, sourceDataSourceType: MySQL, destinationDataSourceType: Hologres,
                   sourceDataSourceSettings: [{dataSourceName: farm_db}], destinationDataSourceSettings: [{dataSourceName: store}],
                   resourceSettings: {offlineResourceSettings: {resourceGroupIdentifier: g, requestedCu: 2}}, transformationRules: %s,
                   tableMappings: [{sourceObjectSelectionRules: [{objectType: Table, expressionType: Regex, expression: '%s'}],
                     transformationRules: %s}]}
                """.formatted(
                        List.of(rules),
                        tables,
                        Stream.of(rules)
                                .map(rule -> rule.substring(11, rule.indexOf(',')))
                                .toList());
    }

    private static String converting(String from, String to, String job) {
        return job.replace(
                "name: copy,",
                "name: copy, jobSettings: {columnDataTypeSettings: [{sourceDataType: %s, destinationDataType: %s}]},"
                        .formatted(from, to));
    }

    private static List<String> findings(String... resources) {
        return new Workspace()
                        .load(
                                new SourceDirectory(Path.of(""), ""),
                                List.of(SourceFile.of("a.yaml", DATABASES + String.join("", resources))),
                                "")
                        .findings()
                        .stream()
                        .filter(finding -> !Set.of(Rule.UNDOCUMENTED_FEATURE, Rule.SELECTS_NOTHING)
                                .contains(finding.rule()))
                        .map(finding -> finding.rule().id() + ": " + finding.message() + ". " + finding.hint())
                        .toList();
    }

    private static void assertOne(List<String> findings, String... parts) {
        assertThat(findings).singleElement().asString().contains(parts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            int > bigint
            INT(11) > integer
            int unsigned > int8
            bigint(20) unsigned > BIGINT
            tinyint(1) > boolean
            bit(1) > boolean
            mediumint unsigned > int4
            bigint > decimal(38,18)
            bigint > text
            bigint > double precision
            bigint > timestamptz
            decimal(10,2) > numeric(12, 4)
            decimal(10,2) > DECIMAL
            decimal(10,2) > double
            number(19) > bigint
            number > bigint
            float > decimal(20,6)
            varchar(40) > text
            varchar(40) > STRING
            varchar(40) > character varying(40)
            varchar(40) > varchar
            char(36) > uuid
            longtext > varchar(65533)
            text > jsonb
            json > text
            enum(a,b) > varchar(8)
            blob > bytea
            datetime(3) > timestamp with time zone
            datetime > STRING
            time > STRING
            date > timestamp
            geometry > int
            """)
    void anOrdinaryPairOfTypesPasses(String from, String to) {
        assertThat(findings(table("farm", "cows", "a " + from), table("raw", "cows", "a " + to), job("cows")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            varchar(12) > int
            text > numeric(10,2)
            json > bigint
            varchar(12) > boolean
            varchar(12) > timestamptz
            blob > bigint
            varchar(300) > varchar(299)
            nvarchar(max) > varchar(4000)
            text > varchar(255)
            Nullable(String) > int
            bigint > int
            int unsigned > int
            int > smallint
            int > boolean
            bigint > decimal(12,2)
            bigint > varchar(8)
            decimal(10,2) > bigint
            decimal(12,0) > int
            decimal(12,4) > decimal(12,2)
            decimal(14,2) > decimal(12,2)
            double > bigint
            datetime > date
            time > date
            """)
    void aTypeThatCannotHoldTheValuesIsAnError(String from, String to) {
        assertOne(
                findings(
                        table("farm", "cows", "a " + from),
                        table("raw", "cows", "B " + to),
                        job("cows", renames("a>b"))),
                "destination-type-mismatch: farm.cows: 'a' of type '" + from + "' lands in 'B'",
                "'" + to + "' cannot hold it");
    }

    @Test
    void aTypeMappingAsksForAConversionAndAnAddedTextNeedsRoomToo() {
        String tables = table("farm", "cows", "tag varchar(9)") + table("raw", "cows", "tag int", "origin int");
        assertThat(findings(tables, converting("varchar", "int4", job("cows")))).isEmpty();
        assertOne(findings(tables, converting("varchar", "text", job("cows"))), "destination-type-mismatch");
        assertOne(
                findings(tables, converting("varchar", "int", job("cows", adds("origin", "Variable", "DB_NAME_SRC")))),
                "the added text 'DB_NAME_SRC'");
        assertOne(
                findings(tables, converting("varchar", "int", job("cows", adds("origin", "Constant", "north")))),
                "the added text 'north'");
        assertThat(findings(tables, converting("varchar", "int", job("cows", adds("origin", "Constant", "7")))))
                .isEmpty();
    }

    @Test
    void noTwoColumnsMayLandInOne() {
        String cows = table("farm", "cows", "*tag int", "breed text", "colour text");
        assertOne(
                findings(cows, job("cows", renames("breed>sort", "colour>SORT"))),
                "column-collision",
                "'breed' and 'colour' both land in 'SORT'");
        assertOne(findings(cows, job("cows", renames("breed>colour"))), "'colour' and 'breed' both land in 'colour'");
        assertOne(
                findings(cows, job("cows", renames("breed>sort"), adds("sort", "Constant", "x"))),
                "'breed' and an added column both land in 'sort'");
        assertThat(findings(cows, job("cows", renames("breed>colour", "colour>breed"))))
                .isEmpty();
        assertThat(findings(cows, job("cows", renames("breed>sort", "breed>race"), adds("breed", "Constant", "x"))))
                .isEmpty();
    }

    @Test
    void mergedTablesNeedOneKey() {
        String first = table("farm", "pen_1", "*tag int", "stall int");
        String second = table("farm", "pen_2", "tag int", "*stall int");
        assertOne(
                findings(first, second, job("pen_.*", TO_HERD)),
                "destination-collision: farm.pen_2",
                "the key 'stall' beside the key 'tag'");
        assertOne(
                findings(first, second.replace("true", "false"), job("pen_.*", TO_HERD)),
                "no primary key beside the key 'tag'");
        assertThat(findings(first, second, job("pen_.*", TO_HERD, rule("DefinePrimaryKey", "columns: [tag, stall]"))))
                .isEmpty();
        assertThat(findings(first, second, job("pen_.*", TO_HERD).replace("Hologres", "Kafka")))
                .isEmpty();
    }

    @Test
    void twoJobsMeetInOneTableThroughTwoDataSources() {
        String toRaw = rule("Rename", "expression: raw")
                .replace("Table", "Schema")
                .replace("ruleName: Rename", "ruleName: schema");
        assertOne(
                findings(
                        table("farm", "pen_1", "*tag int", "stall int"),
                        table("farm", "pen_2", "tag int", "*stall int"),
                        table("raw", "herd", "tag int", "stall int"),
                        job("pen_1", TO_HERD, toRaw),
                        job("pen_2", TO_HERD, toRaw).replace("copy", "other").replace("store", "store_too")),
                "destination-collision",
                "of job/copy");
    }

    @Test
    void mergedTablesAreComparedAsTheyArrive() {
        String first = table("farm", "pen_1", "*tag int(11)", "stall bigint");
        assertThat(findings(first, table("farm", "pen_2", "stall int8", "*TAG integer"), job("pen_.*", TO_HERD)))
                .isEmpty();
        String narrow = table("farm", "pen_2", "*tag int", "stall int");
        assertOne(findings(first, narrow, job("pen_.*", TO_HERD)), "'stall' as 'int', not 'bigint'");
        assertThat(findings(first, narrow, table("raw", "herd", "*tag int", "stall bigint"), job("pen_.*", TO_HERD)))
                .isEmpty();
        assertThat(findings(
                        first,
                        table("farm", "pen_2", "*ear int", "stall bigint"),
                        job("pen_1", TO_HERD),
                        job("pen_2", TO_HERD, renames("ear>tag")).replace("copy", "other")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "MaxCompute, hay-loft, hay_loft",
        "Hive, hay.loft, hay_loft",
        "StarRocks, 9lofts, lofts9",
        "Kafka, hay loft, hay-loft.v1",
        "DataHub, _loft, loft_",
        "LogHub, Loft, hay-loft"
    })
    void aDestinationHasItsOwnRulesForNames(String type, String refused, String allowed) {
        String cows = table("farm", "cows", "*tag int");
        Function<String, String> named = name ->
                job("cows", rule("Rename", "expression: '" + name + "'")).replace("Hologres", type);
        assertOne(
                findings(cows, named.apply(refused)),
                "destination-name: farm.cows: '" + refused + "' is no name for a " + type + " table");
        assertOne(findings(named.apply(refused)), "'" + refused + "' makes no name for " + type);
        assertThat(findings(cows, named.apply(allowed))).isEmpty();
        assertThat(findings(cows, table("raw", refused, "*tag int"), named.apply(refused)))
                .isEmpty();
    }

    @Test
    void aNameThatComesFromTheSourceIsCheckedToo() {
        String job = job(".*").replace("Hologres", "MaxCompute");
        assertOne(findings(table("farm", "milk-log", "*tag int"), job), "'milk-log' is no name for a MaxCompute table");
        assertOne(findings(table("farm", "cows", "*ear-tag int"), job), "'ear-tag' is no name for a MaxCompute column");
        assertThat(findings(table("farm", "milk-log", "*ear-tag int"), job(".*")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 15, 13", "00, 63, 64", "1, 12, 10", "16, 31, 16", "0, 1023, 1020", "007, 250, 244", "0, 100, 99"})
    void aRangeOfShardsIsReportedWithAnExpressionThatTakesExactlyThem(String first, int last, int missed) {
        int from = Integer.parseInt(first);
        List<String> found = findings(job("pen_[" + first + "-" + last + "]"));
        assertOne(found, "shard-range", missed + " of " + (last - from + 1) + " shards are left out");
        String meant = found.get(0).replaceFirst(".*write '(.*)'\\.", "$1");
        String form = "pen_%0" + first.length() + "d";
        assertThat(IntStream.range(0, 2000)
                        .filter(n -> form.formatted(n).matches(meant))
                        .toArray())
                .isEqualTo(IntStream.rangeClosed(from, last).toArray());
        assertThat(findings(job(meant))).isEmpty();
    }

    @Test
    void aRangeIsFoundInEveryKindOfSelectorAndAClassOfDigitsIsNone() {
        assertOne(
                findings(job("pen_[0-15]").replace("Regex", "Exact")),
                "16 of 16 shards",
                "'pen_([0-9]|1[0-5])' with expressionType: Regex");
        assertOne(
                findings(job("pen_[0-15]").replace("Regex", "Regex, action: Exclude")),
                "13 of 16 shards are not excluded");
        assertOne(findings(job("pen_[0..7]_[0-11]")), "6 of 8", "'pen_[0-7]_([0-9]|1[0-1])'");
        for (String fine :
                List.of("pen_[0-7]", "pen_[0-9]{2}", "pen_[0-35-9]", "pen_[0-99]+", "pen_\\[0-15]", "pen_[^0-15]")) {
            assertThat(findings(job(fine))).as(fine).isEmpty();
        }
    }

    @Test
    void aDefinedKeyThatIsOnlyAPartOfTheSourcesLosesRows() {
        String cows = table("farm", "cows", "*id int", "*line int", "tag int");
        assertOne(
                findings(cows, job("cows", rule("DefinePrimaryKey", "columns: [id]"))),
                "destination-key-mismatch",
                "only a part of the key 'id, line'");
        assertThat(findings(cows, job("cows", rule("DefinePrimaryKey", "columns: [line, ID]"))))
                .isEmpty();
        assertThat(findings(cows, job("cows", rule("DefinePrimaryKey", "columns: [tag]"))))
                .isEmpty();
    }
}
