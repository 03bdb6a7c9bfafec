package dev.metaplan.dataworks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.exchange.importing.ScriptSpec;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** CREATE TABLE as the dump tools write it, when no dialect is named. */
class MixedTest {
    @TempDir
    Path folder;

    private SqlSchema read(String text) {
        return new Scripts(folder).read(Dialect.MIXED, text);
    }

    private SqlTable only(String text) {
        SqlSchema schema = read(text);
        assertThat(schema.problems()).isEmpty();
        assertThat(schema.tables()).hasSize(1);
        return schema.tables().get(0);
    }

    private static void assertSpec(SqlTable table, String expected) {
        Mapping plain = ScriptSpec.of(table, name -> name)
                .update(
                        "attributes",
                        all -> all.asMapping()
                                .filter(entry -> !entry.value().text().equals("TABLE"))
                                .withoutEmpty());
        assertThat(plain.withoutEmpty()).isEqualTo(Json.parse(expected).orElseThrow());
    }

    @Test
    void readsMysqldump() {
        SqlTable table = only("""
                -- MySQL dump; it's a comment
                /*!40101 SET NAMES utf8mb4 */;
                CREATE DATABASE /*!32312 IF NOT EXISTS*/ `shop` /*!40100 DEFAULT CHARACTER SET utf8mb4 */;
                USE `shop`;
                DROP TABLE IF EXISTS `orders`;
                CREATE TABLE `orders` (
                  `id` bigint(20) unsigned NOT NULL AUTO_INCREMENT COMMENT 'It''s \\"the\\" key;\\n编号 \\\\',
                  `key` enum('a','b, c') CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT 'comment',
                  `buyer` int DEFAULT '-1',
                  `at` timestamp(3) NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
                  `big` bit(1) GENERATED ALWAYS AS ((`id` > 9)) VIRTUAL /*!80023 INVISIBLE */,
                  PRIMARY KEY (`id`,`key`(10)) USING BTREE,
                  UNIQUE KEY `u` (`buyer`,`at` DESC) COMMENT 'An index',
                  KEY `f` ((lower(`key`))),
                  KEY `y` (`2026`),
                  CONSTRAINT `fk` FOREIGN KEY (`buyer`) REFERENCES `people` (`id`) ON DELETE CASCADE,
                  CONSTRAINT `c` CHECK ((`id` < 100))
                ) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COMMENT='订单'
                 PARTITION BY RANGE (`id`) (PARTITION p0 VALUES LESS THAN (9) COMMENT = 'A partition' ENGINE = InnoDB);
                LOCK TABLES `orders` WRITE;
                INSERT INTO `orders` VALUES (1,'; CREATE TABLE x (y int); \\'');
                UNLOCK TABLES;
                DELIMITER ;;
                CREATE DEFINER=`root`@`%` PROCEDURE `p`() BEGIN SELECT 1;
                CREATE TEMPORARY TABLE scratch (id int); END ;;
                DELIMITER ;
                """);
        assertThat(Scripts.show(table.name()) + ":" + table.at().line()).isEqualTo("shop.orders:6");
        assertSpec(table, """
                {"comment": "订单", "columns": [
                  {"name": "id", "type": "bigint(20) unsigned", "comment": "It's \\"the\\" key;\\n编号 \\\\", "primaryKey": true},
                  {"name": "key", "type": "enum('a','b, c')", "primaryKey": true},
                  {"name": "buyer", "type": "int", "foreignKey": true},
                  {"name": "at", "type": "timestamp(3)"},
                  {"name": "big", "type": "bit(1)"}]}""");
    }

    @Test
    void readsHive() {
        SqlTable table = only("""
                CREATE EXTERNAL TABLE `logs.visits`(
                  `tags` map<string,array<int>> COMMENT '\\u6807\\u7B7E',
                  `place` struct<city:string,price:decimal(10,2)>,
                  CONSTRAINT pk PRIMARY KEY (`tags`) DISABLE NOVALIDATE)
                COMMENT 'Visits'
                PARTITIONED BY (
                  `dt` string COMMENT 'Day')
                CLUSTERED BY (location) SORTED BY (tags ASC) INTO 4 BUCKETS
                ROW FORMAT SERDE
                  'org.Serde'
                WITH SERDEPROPERTIES ('field.delim'='\\t', 'line.delim'=';')
                STORED AS INPUTFORMAT 'org.In' OUTPUTFORMAT 'org.Out'
                LOCATION
                  'hdfs://nn:8020/visits'
                TBLPROPERTIES ('bucketing_version'='2', 'transient_lastDdlTime'='1700000000')
                """);
        assertThat(Scripts.show(table.name())).isEqualTo("logs.visits");
        assertSpec(table, """
                {"comment": "Visits",
                 "attributes": {"tableType": "EXTERNAL_TABLE", "technicalMetadata.location": "hdfs://nn:8020/visits",
                   "technicalMetadata.inputFormat": "org.In", "technicalMetadata.outputFormat": "org.Out",
                   "technicalMetadata.serializationLibrary": "org.Serde", "technicalMetadata.parameters": {"bucketing_version": "2"}},
                 "columns": [
                  {"name": "tags", "type": "map<string,array<int>>", "comment": "标签", "primaryKey": true},
                  {"name": "place", "type": "struct<city:string,price:decimal(10,2)>"},
                  {"name": "dt", "type": "string", "comment": "Day", "partitionKey": true}]}""");
    }

    @Test
    void readsMaxCompute() {
        SqlTable table = only("""
                CREATE TABLE IF NOT EXISTS dw.sales(key STRING NOT NULL COMMENT "Key", index DECIMAL(18,2), comment ARRAY<STRUCT<a:INT, b:STRING>>, PRIMARY KEY(key))
                COMMENT 'Sales' PARTITIONED BY (ds STRING,region STRING) STORED AS ALIORC TBLPROPERTIES ('transactional'='true') LIFECYCLE 30;""");
        assertThat(Scripts.show(table.name())).isEqualTo("dw.sales");
        assertSpec(table, """
                {"comment": "Sales", "attributes": {"technicalMetadata.parameters": {"transactional": "true", "lifecycle": "30"}},
                 "columns": [
                  {"name": "key", "type": "STRING", "comment": "Key", "primaryKey": true},
                  {"name": "index", "type": "DECIMAL(18,2)"},
                  {"name": "comment", "type": "ARRAY<STRUCT<a:INT, b:STRING>>"},
                  {"name": "ds", "type": "STRING", "partitionKey": true},
                  {"name": "region", "type": "STRING", "partitionKey": true}]}""");
    }

    @Test
    void readsAGeneratedPartition() {
        assertSpec(only("CREATE TABLE t (at DATETIME) AUTO PARTITIONED BY (trunc_time(at, 'day') AS day)"), """
                {"columns": [{"name": "at", "type": "DATETIME"}, {"name": "day", "type": "STRING", "partitionKey": true}]}""");
        assertSpec(only("CREATE TABLE t (at DATETIME) AUTO PARTITIONED BY (trunc_time(at, 'day'))"), """
                {"columns": [{"name": "at", "type": "DATETIME"}, {"name": "_pt_col_0_", "type": "STRING", "partitionKey": true}]}""");
    }

    @Test
    void readsKeysThatAreAddedAfterwards() {
        assertSpec(only("""
                CREATE TABLE `d`.`t`(`id` int, `buyer` int) COMMENT 'Kept' TBLPROPERTIES ('numRows'='2')
                ALTER TABLE d.t ADD CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE RELY;
                USE d;
                ALTER TABLE `t`
                  ADD KEY `by_buyer` (`buyer`),
                  ADD CONSTRAINT `fk` FOREIGN KEY (`buyer`) REFERENCES `people` (`id`);"""), """
                {"comment": "Kept", "columns": [
                  {"name": "id", "type": "int", "primaryKey": true}, {"name": "buyer", "type": "int", "foreignKey": true}]}""");
    }

    @Test
    void namesWhatItLeavesOut() {
        SqlSchema schema = read("""
                CREATE TABLE dw.hr.t (id int) COMMENT 'Kept'
                  ALTER TABLE dw.hr.t CHANGE id id int COMMENT 'The key';
                /*!50001 CREATE ALGORITHM=UNDEFINED */
                /*!50001 VIEW `v` AS select 1 */;
                DELIMITER ;;
                /*!50003 TRIGGER `g` BEFORE INSERT ON `t` FOR EACH ROW BEGIN /* why */ IF 1 THEN SET @a = 1; END IF; END */;;
                """);
        assertThat(schema.problems()).isEmpty();
        assertThat(Scripts.show(schema)).containsExactly("dw.t 'Kept': id int 'The key'");
        assertThat(schema.notes())
                .containsExactly(
                        "V1.sql:1 Left out the schema 'hr' of 't': declared databases have none.",
                        "V1.sql:3 Left out the view 'v': the scripts do not tell its columns.");
    }

    @Test
    void tellsColumnsFromIndexesAndTheirClauses() {
        assertSpec(only("""
                CREATE TABLE t (
                  id int KEY,
                  key STRING DEFAULT concat('a','b'),
                  index enum('a') NOT NULL DEFAULT _utf8mb4'a',
                  use double DEFAULT -1.5e-3 UNIQUE KEY,
                  local STRUCT<
                    x:INT, -- the x
                    y:STRING> COMMENT 'Ends in \\001',
                  buyer int REFERENCES shop.people (id) ON DELETE SET NULL ON UPDATE NO ACTION,
                  LOCAL KEY (id), KEY USING BTREE (id), PERIOD FOR SYSTEM_TIME (id, id)
                ) STORED AS ALIORC TBLPROPERTIES ('comment'='Stock')"""), """
                {"comment": "Stock", "columns": [
                  {"name": "id", "type": "int", "primaryKey": true},
                  {"name": "key", "type": "STRING"},
                  {"name": "index", "type": "enum('a')"},
                  {"name": "use", "type": "double"},
                  {"name": "local", "type": "STRUCT< x:INT, y:STRING>", "comment": "Ends in \\u0001"},
                  {"name": "buyer", "type": "int", "foreignKey": true}]}""");
    }

    @Test
    void needsNoSemicolons() {
        assertThat(Scripts.show(read("DROP TABLE a\n  CREATE TABLE a (x int)\n  USE d\n  CREATE TABLE b (x int)")))
                .containsExactly("a: x int", "d.b: x int");
        assertThat(Scripts.show(read("\uFEFFCREATE TABLE a (x int)\r\nCREATE TABLE b (x int)")))
                .containsExactly("a: x int", "b: x int");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "CREATE TABLE t (a int b int) | where a comma belongs",
                "CREATE TABLE t (a int COMMENT 'x' b int) | where a comma belongs",
                "CREATE TABLE t (a int NOT NULL b int COMMENT 'b') | where a comma belongs",
                "CREATE TABLE t (a int DEFAULT 0 `b` int) | where a comma belongs",
                "CREATE TABLE t (a int) ALTER TABLE t ADD b int | where a semicolon belongs",
                "CREATE TABLE t (a int) COMMENT 'a' TBLPROPERTIES ('comment'='b') | two comments",
                "DROP TABLE t CREATE TABLE t (a int) | where a semicolon belongs",
                "*** 1. row *** Create Table: CREATE TABLE t (a int) | as a client shows it",
                "CREATE TABLE t (a int | ends too early",
                "CREATE TABLE t (a) | ends too early",
                "CREATE TABLE t (a int, A int) | two columns",
                "CREATE TABLE t (a int, PRIMARY KEY (b)) | not a column",
                "CREATE TABLE t LIKE u | no script before it creates",
                "CREATE TABLE t a int) | where ( belongs",
                "CREATE TABLE t () | no columns",
                "CREATE TABEL t (a int) | where TABLE belongs",
                "CREATE EXTERNL TABLE t (a int) | where TABLE belongs",
                "CREATE TABLE t_${env} (a int) | holds a variable",
                "INSERT INTO good VALUES (1) CREATE TABLE t (a int) | where a semicolon belongs",
                "ALTER TABLE good FROBNICATE a | where an action belongs",
                "ALTER TABLE good DROP COLUMN b | not a column",
                "ALTER TABLE good ADD a int | two columns",
                "CREATE TABLE good (b int) | The first is in V1.sql:1",
                "/* open | never closed",
                "CREATE TABLE `a/b` (a int) | part of an address",
                "CREAT TABLE t (a int) | where a statement belongs",
                "CREATE TABLE t (a int COMMENT 'open) | never closed"
            })
    void namesTheLineOfWhatItCannotRead(String statement, String reason) {
        SqlSchema schema = read("CREATE TABLE good (a int);\n\n" + statement + ";");
        assertThat(schema.tables()).extracting(table -> table.name().name()).containsExactly("good");
        assertThat(schema.problems())
                .map(SqlSchema::logLine)
                .singleElement()
                .asString()
                .startsWith("V1.sql:3 ")
                .contains(reason);
    }
}
