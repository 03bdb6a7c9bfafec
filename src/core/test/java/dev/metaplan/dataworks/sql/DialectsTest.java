package dev.metaplan.dataworks.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.exchange.importing.ScriptSpec;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.token.Dialect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each dialect's own way to define and change tables. */
class DialectsTest {
    private Scripts scripts;

    @BeforeEach
    void start(@TempDir Path folder) {
        scripts = new Scripts(folder);
    }

    @Test
    void mysql() {
        assertThat(scripts.tables(Dialect.MYSQL, """
                /*M!999999\\- enable the sandbox mode */
                CREATE TABLE pots (id int, date date COMMENT 'Potted \\101', /*!50705 bed geometry SRID 0,*/
                  price double DEFAULT 0. COMMENT "Net", KEY date (date), PRIMARY KEY (id))
                  PARTITION BY HASH (id);
                CREATE PROCEDURE refill() BEGIN IF 1 THEN DROP TABLE pots; END IF; DROP TABLE pots; END;
                ALTER TABLE pots ENGINE=InnoDB COMMENT='Pots', MODIFY price decimal(6,2) FIRST, ALGORITHM=COPY;
                ALTER TABLE pots DROP PARTITION p1, p2;
                """))
                .containsExactly("pots 'Pots': price decimal(6,2), id int PK, date date 'Potted 101', bed geometry");
    }

    @Test
    void postgresql() {
        assertThat(scripts.tables(Dialect.POSTGRESQL, """
                \\connect garden
                /* outer /* inner */ CREATE TABLE no (a int); */
                CREATE TABLE Seeds (
                  ID bigint GENERATED ALWAYS AS IDENTITY (START WITH 5) PRIMARY KEY,
                  "Name" character varying(9) COLLATE pg_catalog."C" DEFAULT 'C:\\'::character varying NOT NULL,
                  sown time(3) with time zone, sizes int[][] DEFAULT ARRAY[1, 2], rest interval day to second(2),
                  kind public.kind, key geometry(Point), EXCLUDE USING gist (key WITH &&));
                COPY seeds (id) FROM stdin;
                it's; DROP TABLE seeds;
                \\.
                CREATE FUNCTION f() RETURNS void AS $f$ BEGIN DROP TABLE seeds; END $f$ LANGUAGE plpgsql;
                COMMENT ON COLUMN public.seeds."Name" IS E'It\\'s\\x21';
                ALTER TYPE public.kind RENAME TO sort;
                SET search_path = "$user", shed;
                CREATE TABLE tools (id int, seed bigint REFERENCES db.seeds ON DELETE SET NULL);
                ALTER TABLE tools OWNER TO me, ALTER id TYPE bigint USING id::bigint, ALTER id SET NOT NULL;
                CREATE UNIQUE INDEX CONCURRENTLY by_id ON tools (id);
                ALTER TABLE tools ADD CONSTRAINT pk PRIMARY KEY USING INDEX by_id;
                """))
                .containsExactly(
                        "garden/db.seeds: id bigint PK, Name character varying(9) 'It's!', sown time(3) with time zone,"
                                + " sizes int[][], rest interval day to second(2), kind public.sort, key geometry(Point)",
                        "garden/shed.tools: id bigint PK, seed bigint FK");
    }

    @Test
    void postgresqlChildren() {
        SqlSchema schema = scripts.read(Dialect.POSTGRESQL, """
                CREATE TABLE rain (day date PRIMARY KEY, mm int) PARTITION BY RANGE (day);
                CREATE TABLE rain_1 PARTITION OF rain FOR VALUES FROM ('2020-01-01') TO ('2021-01-01');
                CREATE TABLE rain_2 (day date, mm int);
                ALTER TABLE rain ATTACH PARTITION rain_2 DEFAULT;
                ALTER TABLE rain ADD wind int;
                ALTER TABLE rain DETACH PARTITION rain_1;
                CREATE TABLE plant (id int);
                CREATE TABLE tree (height int, id int) INHERITS (plant);
                ALTER TABLE plant ADD age int;
                """);
        assertThat(Scripts.show(schema))
                .containsExactly(
                        "rain: day date PK PART, mm int, wind int",
                        "rain_1: day date PK, mm int, wind int",
                        "plant: id int, age int",
                        "tree: id int, height int, age int");
        assertThat(Scripts.leftOut(schema)).containsExactly("rain_2");
        assertThat(schema.notes()).singleElement().asString().contains("1 partition of 'rain'");
    }

    @Test
    void hologres() {
        assertThat(scripts.tables(Dialect.HOLOGRES, """
                BEGIN;
                CREATE TABLE picks (id int8, ds text, PRIMARY KEY (id, ds)) PARTITION BY LIST (ds) WITH (orientation = 'row');
                CALL set_table_property('picks', 'distribution_key', 'id');
                COMMIT;
                """)).containsExactly("picks: id int8 PK, ds text PK PART");
    }

    @Test
    void oracle() {
        assertThat(scripts.tables(Dialect.ORACLE, """
                SET ECHO OFF
                REM the grower's tables
                CREATE TABLE farm.barns (barn# NUMBER(*,0) CONSTRAINT nn NOT NULL ENABLE,
                  "path" VARCHAR2(9 CHAR) DEFAULT '\\', photo LONG RAW, old DATE) LOB (photo) STORE AS (CACHE)
                /
                CREATE OR REPLACE TRIGGER t BEFORE INSERT ON farm.barns BEGIN NULL; NULL; END;
                /
                ALTER SESSION SET CURRENT_SCHEMA = farm;
                EXEC dbms_stats.gather_table_stats( -
                  'FARM', 'BARNS')
                ALTER TABLE barns ADD (built TIMESTAMP(6) WITH LOCAL TIME ZONE, CONSTRAINT pk PRIMARY KEY (barn#))
                  MODIFY ("path" VARCHAR2(20), photo NOT NULL);
                ALTER TABLE barns DROP (old) CASCADE CONSTRAINTS;
                RENAME barns TO sheds;
                COMMENT ON TABLE sheds IS q'[Grower's]';
                """))
                .containsExactly("FARM.SHEDS 'Grower's': BARN# NUMBER(*,0) PK, path VARCHAR2(20), PHOTO LONG RAW,"
                        + " BUILT TIMESTAMP(6) WITH LOCAL TIME ZONE");
    }

    @Test
    void sqlServer() {
        assertThat(scripts.tables(Dialect.SQLSERVER, """
                USE [Farm]
                SET ANSI_NULLS ON
                CREATE TABLE [dbo].[Hen [1]]] ([Id] [int] IDENTITY(1,1), Name [nvarchar](max) NULL, a int, b int,
                  Old int CONSTRAINT DF_old DEFAULT ((0)), INDEX ix NONCLUSTERED (a), Eggs int NULL
                  CONSTRAINT pk PRIMARY KEY CLUSTERED (Id ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY])
                EXEC sp_rename 'dbo.[Hen [1]]]', 'Hens'
                go
                CREATE PROC p AS DROP TABLE Hens; CREATE TABLE x (a int)
                GO
                CREATE TABLE #work (a int) DROP TABLE #work
                ALTER TABLE hens ADD Coop int, Born date ALTER TABLE hens DROP CONSTRAINT DF_old, COLUMN a, b
                ALTER TABLE Hens WITH CHECK ADD CONSTRAINT fk FOREIGN KEY (Coop) REFERENCES Coops (Id) ON DELETE SET NULL
                ALTER TABLE Hens CHECK CONSTRAINT fk
                ALTER TABLE Hens ADD DEFAULT (0) FOR Eggs
                ALTER TABLE Hens ALTER COLUMN Eggs bigint NOT NULL
                ALTER TABLE Hens DROP COLUMN IF EXISTS Old
                EXEC sp_rename N'Hens.Name', N'Title', 'COLUMN'
                EXEC sys.sp_addextendedproperty 'MS_Description', N'母鸡', 'SCHEMA', dbo, 'TABLE', Hens
                EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'Laid', @level0type=N'SCHEMA',
                  @level0name=N'dbo', @level1type=N'TABLE', @level1name=N'Hens', @level2type=N'COLUMN', @level2name=N'Eggs'
                ALTER SCHEMA yard TRANSFER dbo.Hens
                """))
                .containsExactly(
                        "Farm/yard.Hens '母鸡': Id int PK, Title nvarchar(max), Eggs bigint 'Laid', Coop int FK, Born date");
    }

    @Test
    void hive() {
        assertThat(scripts.tables(Dialect.HIVE, """
                !echo it's late
                CREATE TABLE Crops (a int COMMENT 'Kept', b int) PARTITIONED BY (dt string);
                ALTER TABLE crops ADD COLUMNS (c string, d map<string,int>) CASCADE;
                ALTER TABLE crops CHANGE a first bigint AFTER c;
                ALTER TABLE crops SET TBLPROPERTIES ('comment' = 'Crops');
                ALTER TABLE crops DROP IF EXISTS PARTITION (dt = '1'), PARTITION (dt = '2');
                CREATE TABLE spare LIKE crops;
                ALTER TABLE spare REPLACE COLUMNS (c int, z int);
                FROM crops INSERT OVERWRITE TABLE spare SELECT 1, 2;
                """))
                .containsExactly(
                        "Crops 'Crops': b int, c string, first bigint 'Kept', d map<string,int>, dt string PART",
                        "spare 'Crops': c int, z int, dt string PART");
    }

    @Test
    void maxCompute() {
        assertThat(scripts.tables(Dialect.MAXCOMPUTE, """
                CREATE TABLE yields (a BIGINT, b STRING, c STRING) LIFECYCLE 7;
                @rows := SELECT * FROM yields;
                ALTER TABLE yields CHANGE COLUMN a RENAME TO kg;
                ALTER TABLE yields CHANGE COLUMN kg COMMENT '公斤';
                ALTER TABLE yields DROP COLUMNS b, c;
                ALTER TABLE yields SET COMMENT '产量';
                CLONE TABLE yields TO saved IF EXISTS IGNORE;
                DROP SCHEMA db;
                """))
                .containsExactly("yields '产量': kg BIGINT '公斤'", "saved '产量': kg BIGINT '公斤'");
    }

    @Test
    void spark() {
        SqlSchema schema = scripts.read(Dialect.SPARK, """
                CREATE TABLE lake.farm.sprays (at TIMESTAMP, field INT) USING iceberg
                  PARTITIONED BY (field, days(at)) TBLPROPERTIES (format.version = 2);
                ALTER TABLE farm.sprays ADD COLUMNS x INT, y INT FIRST;
                ALTER TABLE farm.sprays ALTER COLUMN x TYPE BIGINT;
                ALTER TABLE farm.sprays ALTER COLUMN x COMMENT 'Litres';
                """);
        assertThat(Scripts.show(schema))
                .containsExactly("farm.sprays: y INT, at TIMESTAMP PART, field INT PART, x BIGINT 'Litres'");
        assertThat(ScriptSpec.of(schema.tables().get(0), name -> name)
                        .get("attributes")
                        .get("partitionKeys")
                        .texts())
                .containsExactly("field", "at");
        assertThat(schema.notes()).singleElement().asString().contains("catalog 'lake'");
    }

    @Test
    void flink() {
        SqlSchema schema = scripts.read(Dialect.FLINK, """
                CREATE TABLE feed (id INT) WITH ('connector' = 'datagen');
                USE CATALOG lake;
                CREATE TABLE probes (id INT, tags MAP<STRING, ROW<a INT, b INT>>, sent TIMESTAMP_LTZ(3) METADATA FROM 'ts' VIRTUAL,
                  seen AS PROCTIME(), twice AS id * 2 COMMENT 'Double', text AS CAST(id AS STRING),
                  WATERMARK FOR sent AS sent, PRIMARY KEY (id) NOT ENFORCED) WITH ('sep' = '\\');
                CREATE TABLE base (id INT PRIMARY KEY NOT ENFORCED);
                CREATE TABLE wider (x INT) WITH ('a' = 'b') LIKE base (EXCLUDING OPTIONS);
                EXECUTE STATEMENT SET BEGIN INSERT INTO base SELECT id FROM probes; END;
                """);
        assertThat(schema.problems()).isEmpty();
        assertThat(Scripts.show(schema))
                .containsExactly(
                        "probes: id INT PK, tags MAP<STRING, ROW<a INT, b INT>>, sent TIMESTAMP_LTZ(3),"
                                + " seen TIMESTAMP_LTZ(3), twice COMPUTED 'Double', text STRING",
                        "base: id INT PK",
                        "wider: id INT PK, x INT");
        assertThat(schema.notes()).hasSize(2).anyMatch(note -> note.contains("'probes.twice' the type COMPUTED"));
        assertThat(Scripts.leftOut(schema)).containsExactly("feed");
    }

    @ParameterizedTest
    @EnumSource(names = {"STARROCKS", "DORIS"})
    void keyModels(Dialect dialect) {
        assertThat(scripts.tables(dialect, """
                CREATE TABLE silos (id INT, day DATE, INDEX i (id) USING BITMAP COMMENT 'An index')
                  UNIQUE KEY (id, day) COMMENT "Silos" PARTITION BY RANGE (day) (PARTITION id VALUES LESS THAN ("2020-01-01"))
                  PROPERTIES ("a" = "b");
                CREATE TABLE loads (id INT, tons INT MAX DEFAULT "0", who BITMAP BITMAP_UNION) AGGREGATE KEY (id);
                ALTER TABLE loads ADD COLUMN n INT SUM DEFAULT "0" AFTER id TO by_id;
                ALTER TABLE loads DROP COLUMN tons FROM by_id;
                ALTER TABLE loads MODIFY COMMENT "Loads";
                ALTER TABLE loads RENAME COLUMN who drivers;
                ALTER TABLE loads RENAME hauls;
                """))
                .containsExactly(
                        "silos 'Silos': id INT PK, day DATE PK PART",
                        "hauls 'Loads': id INT, n INT, tons INT, drivers BITMAP");
    }

    @Test
    void clickHouse() {
        assertThat(scripts.tables(Dialect.CLICKHOUSE, """
                CREATE TABLE ticks ON CLUSTER '{cluster}' (id UInt64 CODEC(Delta, ZSTD(1)), at DateTime64(3, 'UTC'),
                  key Nullable(String) DEFAULT NULL COMMENT 'Key' TTL at + INTERVAL 1 DAY, day Date MATERIALIZED toDate(at),
                  INDEX i key TYPE bloom_filter GRANULARITY 1, PROJECTION p (SELECT id ORDER BY at))
                  ENGINE = MergeTree PARTITION BY toYYYYMM(day) ORDER BY (id, at) SETTINGS a = 1 COMMENT 'Ticks';
                CREATE TABLE spread AS ticks ENGINE = Distributed(c, db, ticks);
                ALTER TABLE spread ADD COLUMN IF NOT EXISTS n Int8 FIRST, COMMENT COLUMN n 'New', DROP COLUMN key;
                ALTER TABLE spread MODIFY COLUMN n Int8 SETTINGS alter_sync = 2, mutations_sync = 2;
                ALTER TABLE spread UPDATE n = 1, id = 2 WHERE 1;
                EXCHANGE TABLES ticks AND spread;
                """))
                .containsExactly(
                        "spread 'Ticks': id UInt64 PK, at DateTime64(3, 'UTC') PK, key Nullable(String) 'Key', day Date PART",
                        "ticks 'Ticks': n Int8 'New', id UInt64 PK, at DateTime64(3, 'UTC') PK, day Date PART");
    }

    @ParameterizedTest
    @EnumSource
    void aColumnMayHaveAKeywordForItsName(Dialect dialect) {
        for (String column : List.of(
                "key nvarchar(max)",
                "index decimal(9,2)",
                "constraint text",
                "constraint int NOT NULL",
                "check int",
                "unique boolean",
                "period int",
                "watermark bigint",
                "primary int",
                "like string",
                "hash binary(16)",
                "comment text",
                "exclude int",
                "local int",
                "vector vector(3)",
                "projection text")) {
            assertThat(scripts.tables(dialect, "CREATE TABLE t (a int, " + column + ", z int)"))
                    .singleElement()
                    .asString()
                    .isEqualToIgnoringCase("t: a int, " + column.replace(" NOT NULL", "") + ", z int");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key",
                "comment",
                "period",
                "ttl",
                "engine",
                "statistics",
                "tag",
                "watermark",
                "partition",
                "columns"
            })
    void anActionMayNameSuchAColumn(String name) {
        String add = "CREATE TABLE t (a int); ALTER TABLE t ADD ";
        assertThat(scripts.tables(
                        Dialect.POSTGRESQL, add + "# int; ALTER TABLE t DROP a, ALTER # TYPE text".replace("#", name)))
                .containsExactly("t: " + name + " text");
        assertThat(scripts.tables(Dialect.POSTGRESQL, add + "# int; ALTER TABLE t DROP #".replace("#", name)))
                .containsExactly("t: a int");
        assertThat(scripts.tables(
                        Dialect.SQLSERVER, add + "b int, # int; ALTER TABLE t DROP COLUMN a, #".replace("#", name)))
                .containsExactly("t: b int");
    }
}
