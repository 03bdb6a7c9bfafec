/** Internal. The list of kinds, and what follows from it for a whole estate. */
@NullMarked
package dev.metaplan.dataworks.model.registry;

import org.jspecify.annotations.NullMarked;
