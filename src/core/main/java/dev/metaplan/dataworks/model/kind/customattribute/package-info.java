/** Internal. Custom attribute definitions. */
@NullMarked
package dev.metaplan.dataworks.model.kind.customattribute;

import org.jspecify.annotations.NullMarked;
