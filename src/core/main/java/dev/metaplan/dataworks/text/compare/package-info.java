/** Internal. The one comparison engine, behind diff, plan, the read-back and drift. */
@NullMarked
package dev.metaplan.dataworks.text.compare;

import org.jspecify.annotations.NullMarked;
