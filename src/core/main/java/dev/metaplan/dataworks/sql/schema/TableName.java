package dev.metaplan.dataworks.sql.schema;

/** A table's qualified name. No part is empty or holds a slash. */
public record TableName(DatabaseName database, String name) {}
