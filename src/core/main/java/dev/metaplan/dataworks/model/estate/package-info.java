/** Internal. Resources, their addresses, and the project's settings. */
@NullMarked
package dev.metaplan.dataworks.model.estate;

import org.jspecify.annotations.NullMarked;
