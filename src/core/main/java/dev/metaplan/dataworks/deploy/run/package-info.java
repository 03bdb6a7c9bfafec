/** Internal. Carries out a plan: marks, writes, reads back and records. */
@NullMarked
package dev.metaplan.dataworks.deploy.run;

import org.jspecify.annotations.NullMarked;
