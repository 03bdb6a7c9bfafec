/** Internal. Tables of an extended type, with their columns. */
@NullMarked
package dev.metaplan.dataworks.model.kind.table;

import org.jspecify.annotations.NullMarked;
