/** Internal. Custom lineage relationships. */
@NullMarked
package dev.metaplan.dataworks.model.kind.lineage;

import org.jspecify.annotations.NullMarked;
