/** Internal. The checks that take several resources together, one class for each. */
@NullMarked
package dev.metaplan.dataworks.analysis.check;

import org.jspecify.annotations.NullMarked;
