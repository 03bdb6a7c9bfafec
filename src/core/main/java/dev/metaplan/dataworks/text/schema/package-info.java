/** Internal. Describes each field once. Reading, comparing, writing YAML and the JSON Schema follow from that. */
@NullMarked
package dev.metaplan.dataworks.text.schema;

import org.jspecify.annotations.NullMarked;
