/** Internal. What a kind of resource must say about itself. Each kind lives in a package below. */
@NullMarked
package dev.metaplan.dataworks.model.kind;

import org.jspecify.annotations.NullMarked;
