/** Specs as a person would write them. */
@NullMarked
package dev.metaplan.dataworks.model.tidy;

import org.jspecify.annotations.NullMarked;
