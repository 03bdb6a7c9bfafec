package dev.metaplan.dataworks.model.kind;

import dev.metaplan.dataworks.text.document.Node;

/**
 * A value in a field that holds a secret.
 *
 * @param place names the field, in the same way for a file and for the service
 * @param certain false if the field may also hold something harmless, so that a literal value there can be waived
 */
public record Credential(String place, Node value, boolean certain) {}
