package dev.metaplan.dataworks.sql.token;

/**
 * The words of a dialect that the reader passes over. They are kept apart because elsewhere they may be a column's name.
 *
 * @param columnClauses a {@code ?} stands for a value, and {@code (?)} for one in parentheses
 * @param actions of ALTER TABLE, which change nothing in a file
 * @param commands of the client, which end with their line
 */
public record Vocabulary(Phrases columnClauses, Phrases actions, Phrases commands) {
    private static final String PARTITIONS = """
            add partition, add if not exists partition, drop partition, drop if exists partition,
            """;
    private static final String INDEXES = """
            add index, drop index, drop key, drop check, rename index, rename key, alter index, alter check,
            """;

    static final Vocabulary MYSQL = new Vocabulary("""
            compressed, compressed = ?, engine_attribute ?, secondary_engine_attribute ?, not secondary, ascii, unicode,
            serial default value, auto_random, auto_random (?), clustered, nonclustered""", PARTITIONS + INDEXES + """
            add system versioning, drop system versioning, drop period for""", "source, \\");

    static final Vocabulary POSTGRESQL =
            new Vocabulary("""
            compression ?, options (?), using ?, no inherit, nulls distinct, nulls not distinct, include (?), with (?),
            using index tablespace ?""", "replica identity, cluster on, inherit, of, options", "\\");

    static final Vocabulary ORACLE = new Vocabulary("""
            on null, for insert only, for insert and update, sort, encrypt, using ?, no salt, salt, identified by ?,
            using index, using index (?), tablespace ?, start with ?, increment by ?, minvalue ?, maxvalue ?, cache ?,
            nocache, noorder, order, nocycle, cycle, nokeep, noscale, nominvalue, nomaxvalue, scope is ?, with rowid""", PARTITIONS + """
            modify partition, rename partition, add subpartition, drop subpartition, modify subpartition,
            rename subpartition, add overflow, drop unique, drop unused columns, drop supplemental log, modify constraint,
            modify primary key, modify unique, modify lob (, modify default attributes, shrink, allocate, deallocate,
            read only, read write, logging, nologging, cache, nocache, parallel, noparallel, compress, nocompress, pctfree,
            initrans, storage, flashback, row, upgrade""", """
            rem, remark, pro, prompt, set, spool, spo, define, def, undefine, column, col, connect, conn, disconnect,
            whenever, show, accept, pause, exit, quit, host, start, variable, var, print, clear, ttitle, btitle, break,
            compute, timing, desc, describe, exec, execute, @, !, .""");

    static final Vocabulary SQLSERVER =
            new Vocabulary("""
            clustered, nonclustered, hash, rowguidcol, sparse, filestream, persisted, hidden, for replication,
            with values, masked with ?, encrypted with ?, with (?), with fillfactor ?, on ?, index ?,
            column_set for all_sparse_columns""", "nocheck, switch, drop index, alter index, drop period for", ":");

    static final Vocabulary HIVE = new Vocabulary("mask ?", PARTITIONS + """
            drop partitions, replace partition, write, create tag, create branch, drop tag, drop branch,
            execute""", "source, dfs, !");

    static final Vocabulary FLINK = new Vocabulary("metadata, metadata from ?", PARTITIONS + """
            drop watermark, modify watermark for, add distribution, modify distribution, drop distribution""", "!");

    static final Vocabulary STARROCKS = new Vocabulary("""
            sum, min, max, replace, replace_if_not_null, hll_union, bitmap_union, percentile_union, quantile_union,
            generic, auto_increment (?)""", PARTITIONS + INDEXES + """
            add partitions, drop partitions, add temporary partition, drop temporary partition, modify partition,
            rename partition, replace partition, add rollup, drop rollup, rename rollup, modify distribution,
            modify engine to, distributed by""", "source, \\");

    static final Vocabulary CLICKHOUSE = new Vocabulary(
            "materialized ?, alias ?, ephemeral, ephemeral ?, codec (?), ttl ?, statistics (?), settings (?)",
            PARTITIONS + INDEXES + """
            drop part, drop detached, replace partition, add projection, drop projection, add statistics, drop statistics,
            modify setting, modify ttl, modify order by, modify sample by, modify query, materialize, clear, freeze,
            unfreeze, fetch, update, delete, settings""",
            "\\");

    private Vocabulary(String columnClauses, String actions, String commands) {
        this(new Phrases(columnClauses), new Phrases(actions), new Phrases(commands));
    }
}
