/** Internal. Compares two declared states for a reviewer. */
@NullMarked
package dev.metaplan.dataworks.analysis.diff;

import org.jspecify.annotations.NullMarked;
