/** Internal. Business metadata on native tables. */
@NullMarked
package dev.metaplan.dataworks.model.kind.annotation;

import org.jspecify.annotations.NullMarked;
