package dev.metaplan.dataworks.model.call;

/** The service's word on one item of a write: its id if it gave one, and an error unless it succeeded. */
public record Receipt(String id, String error) {}
