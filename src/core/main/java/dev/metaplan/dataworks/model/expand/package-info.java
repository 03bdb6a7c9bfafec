/** Internal. Variables, templates and forEach: from one declaration to the documents that it stands for. */
@NullMarked
package dev.metaplan.dataworks.model.expand;

import org.jspecify.annotations.NullMarked;
