/** Internal. Typed views of the trees that hold resources. Each key that two classes read is spelt here, once. */
@NullMarked
package dev.metaplan.dataworks.model.spec;

import org.jspecify.annotations.NullMarked;
