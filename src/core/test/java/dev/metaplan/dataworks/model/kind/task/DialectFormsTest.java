package dev.metaplan.dataworks.model.kind.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.testing.Warehouses;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that one engine has, and names that look like its keywords. Each row ends with the rules found, and then the sources. */
class DialectFormsTest {
    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            maxcompute # INSERT INTO o SELECT (values + 1), (interval + 1) FROM (SELECT a values, b interval FROM t) # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT map.a, reduce.c FROM t map JOIN u reduce ON map.k=reduce.k # o.x=t.a o.y=u.c
            maxcompute # INSERT INTO o SELECT a, map.c FROM t LEFT JOIN u map ON t.k=map.k # o.x=t.a o.y=u.c
            maxcompute # INSERT INTO o SELECT day, 1 FROM (SELECT 1 day) # ~~
            maxcompute # INSERT INTO o SELECT day, 1 FROM (SELECT 1 day UNION ALL SELECT 2) # ~~
            maxcompute # SET odps.sql.x=a b, c/*d; SETPROJECT odps.x=1; INSERT INTO o SELECT a,b FROM t # o.x=t.a o.y=t.b
            maxcompute # SET odps.sql.x={"a":1}; SET odps.sql.y=oss://a/b#c; INSERT INTO o SELECT a,b FROM t # o.x=t.a o.y=t.b
            maxcompute # @a := SELECT a, b FROM t; INSERT INTO o SELECT a.a, a.b FROM @a # o.x=t.a o.y=t.b
            maxcompute # FUNCTION my_add(@a BIGINT) AS @a + 1; INSERT INTO o SELECT my_add(a), b FROM t # o.x=t.a o.y=t.b
            maxcompute # CREATE TEMPORARY FUNCTION foo AS 'com.m.Reverse' USING¶#CODE ('lang'='JAVA')¶package com.m;¶public class Reverse { // it's¶ int a; }¶#END CODE;¶INSERT INTO o SELECT foo(a), b FROM t # o.x=t.a o.y=t.b
            maxcompute # INSERT OVERWRITE TABLE o SELECT a, b FROM t ZORDER BY x, y # o.x=t.a o.y=t.b
            maxcompute # CREATE TABLE s (m STRING, _partitiontime TIMESTAMP_NTZ) AUTO PARTITIONED BY (trunc_time(_partitiontime, 'day') AS d) TBLPROPERTIES('ingestion_time_partition'='true'); INSERT INTO s SELECT a FROM t; INSERT INTO o SELECT m, 1 FROM s # o.x=t.a
            maxcompute # CREATE TABLE s AUTO PARTITIONED BY (trunc_time(b, 'day') AS d) AS SELECT a, b FROM t; INSERT INTO o SELECT a, b FROM s WHERE d = 1 # o.x=t.a o.y=t.b
            maxcompute # CREATE TABLE s PARTITIONED BY (d STRING) AS SELECT a, b FROM t; INSERT INTO o SELECT a, b FROM s WHERE d = 1 # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT my_udtf(a) # missing-column
            maxcompute # INSERT INTO o SELECT my_udtf(1) # ~~
            maxcompute # INSERT INTO o SELECT a, b FROM t TIMESTAMP BETWEEN '2020' AND '2021' # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT a, b FROM t VERSION BETWEEN 1 AND 3 # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT Integer.MAX_VALUE + a, java.lang.Math.abs(b) FROM t # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT new java.util.ArrayList<String>(a).size(), b.length() FROM t # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT ${cols} FROM t # o.x=t.a+t.b+t.k o.y=t.a+t.b+t.k
            maxcompute # INSERT INTO o SELECT a, R'(\\d+'x\\)' FROM t # o.x=t.a
            maxcompute # INSERT INTO o SELECT convert(a, b), datediff(a, day, 'dd') FROM (SELECT a, b, k day FROM t) # o.x=t.a+t.b o.y=t.a+t.k
            maxcompute # INSERT INTO o SELECT unit_convert(a, b), geo_convert(k, a, b) FROM t # o.x=t.a+t.b o.y=t.a+t.b+t.k
            maxcompute # INSERT INTO o SELECT datepart(day, 'yyyy'), datepart(date, 'mm') FROM (SELECT a day, b date FROM t) # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT nvl(leading, 0) + f(both + 1), f(all_x, value) FROM (SELECT a leading, k both, b all_x, b value FROM t) # o.x=t.a+t.k o.y=t.b
            maxcompute # INSERT INTO o SELECT new n, b FROM (SELECT a new, b FROM t) # o.x=t.a o.y=t.b
            hive # CREATE TEMPORARY MACRO f(x int) x + 1; ADD JAR hdfs://a/*.jar; INSERT INTO o SELECT f(a), b FROM t # o.x=t.a o.y=t.b
            spark # INSERT INTO o REPLACE WHERE x = 1 SELECT a, b FROM t # o.x=t.a o.y=t.b
            spark # INSERT INTO o SELECT a, b FROM t GROUP BY ALL ORDER BY ALL # o.x=t.a o.y=t.b
            spark # REPLACE TABLE s AS SELECT a, b FROM t; INSERT INTO o TABLE s # o.x=t.a o.y=t.b
            spark # INSERT INTO o SELECT r'\\', b FROM t # o.y=t.b
            spark # INSERT INTO o SELECT window.start, count(*) FROM t GROUP BY window(a, '5 minutes') # o.x=t.a
            postgresql # WITH moved AS (DELETE FROM t WHERE k > 0 RETURNING a, b) INSERT INTO o SELECT * FROM moved # o.x=t.a o.y=t.b
            postgresql # WITH i AS (INSERT INTO o SELECT a, b FROM t RETURNING x) INSERT INTO u SELECT x, 1 FROM i # o.x=t.a o.y=t.b u.k=o.x
            postgresql # WITH i AS (UPDATE o SET y = a FROM t WHERE k = x RETURNING o.*) SELECT count(*) FROM i # o.y=t.a
            postgresql # INSERT INTO o SELECT bigint '1' + a, varchar 'x' || b FROM t # o.x=t.a o.y=t.b
            postgresql # INSERT INTO o SELECT bool 't', double precision '1.5' FROM t WHERE a > point '(1,2)' # ~~
            postgresql # INSERT INTO o SELECT int '1', timestamp(3) '2020-01-01' FROM t # ~~
            postgresql # INSERT INTO o SELECT @a, |/b FROM t # o.x=t.a o.y=t.b
            postgresql # INSERT INTO o SELECT a, b FROM t WHERE a@>b AND a<@b AND a@@b AND k<-1 AND a=-1 # o.x=t.a o.y=t.b
            postgresql # INSERT INTO o SELECT a<@b, a@@b FROM t # o.x=t.a+t.b o.y=t.a+t.b
            postgresql # INSERT INTO o SELECT E'a\\'b' || $$x;'$$ || U&'d\\0061', a COLLATE "C" FROM t # o.y=t.a
            postgresql # INSERT INTO o SELECT m, n FROM t, jsonb_to_record(a) AS (m int, n text) # o.x=t.a o.y=t.a
            postgresql # INSERT INTO o SELECT text, int4 FROM (SELECT 'a'::text, 1::int) s # ~~
            postgresql # INSERT INTO o SELECT t.k::text, c FROM t JOIN u ON a = c ORDER BY k # o.x=t.k o.y=u.c
            postgresql # INSERT INTO o SELECT a, b FROM t ON CONFLICT (x) DO UPDATE SET (x, y) = (excluded.x, excluded.y) # o.x=t.a o.y=t.b
            postgresql # WITH w AS (SELECT c FROM u) INSERT INTO o SELECT a, b FROM t ON CONFLICT (x) DO UPDATE SET y = (SELECT max(c) FROM w) # o.x=t.a o.y=t.b+u.c
            postgresql # CREATE TEMP TABLE s (m int); ALTER TABLE s RENAME m TO n; INSERT INTO s SELECT a FROM t; INSERT INTO o SELECT n, 1 FROM s # o.x=t.a
            postgresql # CREATE TEMP TABLE s (m int); ALTER TABLE s ADD PRIMARY KEY (m), ADD n int; SELECT n FROM s # ~~
            postgresql # EXPLAIN ANALYZE INSERT INTO o SELECT a, b FROM t # o.x=t.a o.y=t.b
            postgresql # COPY t FROM '/in.csv' CSV; VACUUM ANALYZE t; ANALYZE t; SET statement_timeout = '1h'; LOCK t; NOTIFY x; CLOSE c; DEALLOCATE ALL; # ~~
            hologres # BEGIN; CREATE TABLE s (m text NOT NULL, n text); CALL set_table_property('s', 'orientation', 'column'); COMMIT; INSERT INTO s SELECT a, b FROM t; INSERT INTO o TABLE s # o.x=t.a o.y=t.b
            hologres # IMPORT FOREIGN SCHEMA odps LIMIT TO (x) FROM SERVER odps_server INTO public OPTIONS(if_table_exist 'update'); # ~~
            hologres # CREATE TABLE s PARTITION OF o FOR VALUES IN ('1'); INSERT INTO s SELECT a, b FROM t # o.x=t.a o.y=t.b
            hologres # CREATE TABLE IF NOT EXISTS p_${bizdate} PARTITION OF p FOR VALUES IN ('${bizdate}'); INSERT INTO p_${bizdate} SELECT a, b, k FROM t # p.ds=t.k p.x=t.a p.y=t.b
            mysql # INSERT INTO o SELECT a, b FROM t ON DUPLICATE KEY UPDATE y = t.k # o.x=t.a o.y=t.b+t.k
            mysql # INSERT INTO o SELECT a, b FROM t ON DUPLICATE KEY UPDATE y = k # o.x=t.a o.y=t.b+t.k
            postgresql # CREATE TEMP VIEW v AS SELECT x FROM o; INSERT INTO v SELECT a FROM t # unread-sql
            postgresql # CREATE TEMP VIEW v AS SELECT x FROM o; UPDATE v SET x = a FROM t # unread-sql
            postgresql # CREATE TEMP TABLE s (m text, n text GENERATED ALWAYS AS (lower(m)) STORED); INSERT INTO s (m) SELECT a FROM t; INSERT INTO o SELECT n, 1 FROM s # o.x=t.a
            mysql # INSERT INTO o SET x = 1, y = 2 ON DUPLICATE KEY UPDATE y = y + 1 # o.y=o.y
            mysql # INSERT INTO o SELECT @p, @p := a FROM t # o.x=t.a o.y=t.a
            mysql # SELECT @m := max(a) FROM t; INSERT INTO o VALUES (@m, 1) # o.x=t.a
            mysql # INSERT INTO o SELECT a 'm', b 'n' FROM t ORDER BY n # o.x=t.a o.y=t.b
            mysql # INSERT INTO o SELECT timestampdiff(SQL_TSI_DAY, a, b), date_add(a, INTERVAL k + 1 DAY) FROM t # o.x=t.a+t.b o.y=t.a+t.k
            mysql # INSERT INTO o SELECT a, c FROM t STRAIGHT_JOIN u FORCE INDEX FOR JOIN (i) ON t.k = u.k # o.x=t.a o.y=u.c
            mysql # INSERT INTO o SELECT a--1, b FROM t # o.x=t.a o.y=t.b
            mysql # SELECT a, b INTO @m, @n FROM t; INSERT INTO o VALUES (@m, @n) # o.x=t.a o.y=t.b
            starrocks # INSERT INTO o (x, y) PROPERTIES ('timeout' = '1') SELECT a, b FROM t # o.x=t.a o.y=t.b
            starrocks # CREATE TEMPORARY TABLE s (m int, n int AS m + 1); INSERT INTO s SELECT a FROM t; INSERT INTO o SELECT n, 1 FROM s # o.x=t.a
            starrocks # CREATE TABLE IF NOT EXISTS o (x int, y int AS x + 1); INSERT INTO o SELECT a FROM t # o.x=t.a o.y=o.x
            starrocks # CREATE TEMPORARY TABLE s (l int, m int, n int AS m + 1); INSERT INTO s VALUES (1) # column-count
            doris # CREATE TEMPORARY TABLE s (m int, n int AS (m + 1)); INSERT INTO s VALUES (1, DEFAULT); INSERT INTO o SELECT a, b FROM t # o.x=t.a o.y=t.b
            starrocks # INSERT INTO FILES('path' = 's3://b/out', 'format' = 'csv', 'aws.s3.secret_key' = 'x') SELECT a FROM t # out=t.a
            starrocks # INSERT INTO o SELECT [a, 1], map{'m': b} FROM t # o.x=t.a o.y=t.b
            starrocks # INSERT INTO o SELECT ARRAY<INT>[a], ARRAY<VARCHAR(3)>[b] FROM t # o.x=t.a o.y=t.b
            starrocks # SUBMIT TASK AS INSERT INTO o SELECT a, b FROM t # o.x=t.a o.y=t.b
            starrocks # UPDATE o SET y = a FROM t WHERE x = k; DELETE FROM o PARTITION p1 WHERE x = 1; DELETE FROM o USING t WHERE x = k # o.y=t.a
            starrocks # INSERT INTO o SELECT time_slice(a, INTERVAL 5 minute, CEIL), date_trunc('day', b) FROM t [_META_] # o.x=t.a o.y=t.b
            starrocks # EXPORT TABLE t PARTITION (p1) (a) TO 'hdfs://h/out' # out=t.a
            doris # INSERT INTO o SELECT a, b FROM t WHERE a MATCH 'x' AND b MATCH_ANY 'y' AND __DORIS_DELETE_SIGN__ = 0 # o.x=t.a o.y=t.b
            doris # INSERT INTO o SELECT {'m': a}, b['x'] FROM t # o.x=t.a o.y=t.b
            doris # INSERT INTO o SELECT a, b FROM t PARTITION p1 # o.x=t.a o.y=t.b
            maxcompute # INSERT INTO o SELECT * FROM unknown_view(u, 'a') # o.x=u.c+u.k o.y=u.c+u.k
            maxcompute # INSERT INTO o SELECT a ${more} FROM t # o.x=t.a
            spark # SELECT t.k FROM t JOIN u ON a = c GROUP BY k # ambiguous-column
            mysql # SELECT t.k FROM t JOIN u ON a = c GROUP BY k # ~~
            spark # CREATE TABLE s AS SELECT row FROM (SELECT a row FROM t) WHERE row < 5 AND row BETWEEN 1 AND 2 # s.row=t.a
            postgresql # COPY (SELECT a FROM t) TO PROGRAM 'send -phunter' # unnamed=t.a
            hive # DROP TABLE IF EXISTS s¶INSERT INTO o SELECT a, b FROM t # unread-sql
            hive # CREATE TABLE s (m STRING)¶INSERT INTO o SELECT a, b FROM t # unread-sql
            hive # CREATE EXTERNAL TABLE s (m STRING) LOCATION '/export/daily'; INSERT INTO s SELECT a FROM t; DROP TABLE s # daily=t.a
            hive # INSERT INTO o SELECT array[0], map['a'] FROM (SELECT a array, b map FROM t) partition # o.x=t.a o.y=t.b
            maxcompute # @m := SELECT a, b FROM t; @n := @m; INSERT INTO o SELECT * FROM @n # o.x=t.a o.y=t.b
            hive # INSERT INTO o SELECT json_tuple(a, 'm', 'n'), 1 FROM t # column-count o.x=t.a o.y=t.a
            postgresql # UPDATE o SET y = a FROM t WHERE k = x RETURNING gone # missing-column o.y=t.a
            postgresql # INSERT INTO o SELECT a, b FROM t ON CONFLICT (gone) DO NOTHING # missing-column o.x=t.a o.y=t.b
            postgresql # INSERT INTO o SELECT a @? '$.x', a <#> b OPERATOR(pg_catalog.+) k FROM t # o.x=t.a o.y=t.a+t.b+t.k
            postgresql # \\copy u TO 'out.csv' CSV # out.csv=u.c+u.k
            mysql # INSERT INTO o VALUES (1, 2) AS new ON DUPLICATE KEY UPDATE y = new.y + x # o.y=o.x
            starrocks # INSERT INTO o SELECT z, 1 FROM hive_catalog.dw.t # o.x=t
            doris # SWITCH hive; INSERT INTO internal.dw.o SELECT z, 1 FROM dw.t # o.x=t
            """)
    void isReadAsItsEngineReadsIt(String dialect, String sql, String expected) {
        Project project = Warehouses.load(
                "tasks: [{files: a.sql, database: dw, dialect: " + dialect + "}]",
                Warehouses.declare("lake/main/dw", "", "t: k a b", "u: k c", "o: x y", "p: x y | ds"),
                "a.sql",
                sql.replace('¶', '\n'));

        assertThat(Warehouses.summary(project)).isEqualTo(expected);
    }

    @Test
    void aDeclaredTableOfStarRocksMayHaveAGeneratedColumn() {
        Project project = Warehouses.load(
                "tasks: [{files: a.sql, database: dw}]",
                Warehouses.declare("starrocks/main/dw", "", "o: x y"),
                "a.sql",
                "INSERT INTO o VALUES (1)");

        assertThat(project.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.hint())
                        .endsWith("If a column is generated, list the others after the table's name."));
    }
}
