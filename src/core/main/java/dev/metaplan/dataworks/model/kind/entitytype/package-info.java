/** Internal. Entity types: plain ones with their own attributes, and extended table types. */
@NullMarked
package dev.metaplan.dataworks.model.kind.entitytype;

import org.jspecify.annotations.NullMarked;
