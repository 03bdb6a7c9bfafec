/** Internal. What the catalog kinds share: ids, entity calls, custom values and lineage. */
@NullMarked
package dev.metaplan.dataworks.model.kind.catalog;

import org.jspecify.annotations.NullMarked;
