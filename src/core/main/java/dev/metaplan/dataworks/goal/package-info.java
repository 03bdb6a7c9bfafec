/** Internal. One class for each goal. They wire the other packages together, and know nothing of Maven. */
@NullMarked
package dev.metaplan.dataworks.goal;

import org.jspecify.annotations.NullMarked;
