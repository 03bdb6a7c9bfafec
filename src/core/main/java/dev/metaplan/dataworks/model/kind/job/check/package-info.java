/** Internal. The checks of jobs against the declared tables. */
@NullMarked
package dev.metaplan.dataworks.model.kind.job.check;

import org.jspecify.annotations.NullMarked;
