/** Internal. Data Integration jobs, with their alarm rules. */
@NullMarked
package dev.metaplan.dataworks.model.kind.job;

import org.jspecify.annotations.NullMarked;
