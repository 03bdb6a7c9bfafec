/** Internal. The project file. */
@NullMarked
package dev.metaplan.dataworks.analysis.settings;

import org.jspecify.annotations.NullMarked;
