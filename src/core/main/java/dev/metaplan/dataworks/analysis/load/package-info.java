/** Internal. Turns files into each environment's resources, and reports every mistake on the way. */
@NullMarked
package dev.metaplan.dataworks.analysis.load;

import org.jspecify.annotations.NullMarked;
