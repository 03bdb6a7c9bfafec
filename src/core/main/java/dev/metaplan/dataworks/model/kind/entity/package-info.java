/** Internal. Plain custom entities. */
@NullMarked
package dev.metaplan.dataworks.model.kind.entity;

import org.jspecify.annotations.NullMarked;
