package dev.metaplan.dataworks.sql.schema;

/** A Database of the project. For PostgreSQL, Hologres, Oracle and SQL Server it is a schema, and its instance the database. */
public record DatabaseName(String instance, String name) {}
