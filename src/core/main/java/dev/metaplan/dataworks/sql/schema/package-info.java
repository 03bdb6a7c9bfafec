/** Internal. What scripts leave when they have run, and how sure that is. */
@NullMarked
package dev.metaplan.dataworks.sql.schema;

import org.jspecify.annotations.NullMarked;
