/** Internal. Databases of an extended type. */
@NullMarked
package dev.metaplan.dataworks.model.kind.database;

import org.jspecify.annotations.NullMarked;
