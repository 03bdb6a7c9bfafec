package dev.metaplan.dataworks.model.call;

/** The ids of two objects, the first of which may feed the second. */
public record Ends(String source, String destination) {}
