/** Internal. Changes as data, and the judgement of them that diff and plan share. */
@NullMarked
package dev.metaplan.dataworks.analysis.change;

import org.jspecify.annotations.NullMarked;
