/** Internal. Variables, templates and forEach: from one declaration to the documents that it stands for. */
@NullMarked
package dev.metaplan.dataworks.expand;

import org.jspecify.annotations.NullMarked;
