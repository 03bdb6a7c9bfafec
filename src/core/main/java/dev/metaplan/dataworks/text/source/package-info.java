/** Internal. The files of a project, on disk and as text. */
@NullMarked
package dev.metaplan.dataworks.text.source;

import org.jspecify.annotations.NullMarked;
