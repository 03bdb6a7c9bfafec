/** Internal. What refuses a deploy as a whole: its commit, its consent and the flow policy. */
@NullMarked
package dev.metaplan.dataworks.deploy.guard;

import org.jspecify.annotations.NullMarked;
