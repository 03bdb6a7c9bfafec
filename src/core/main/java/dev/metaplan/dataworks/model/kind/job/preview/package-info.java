/** Internal. Works out what a job would do to the declared tables, with no call to the service. */
@NullMarked
package dev.metaplan.dataworks.model.kind.job.preview;

import org.jspecify.annotations.NullMarked;
