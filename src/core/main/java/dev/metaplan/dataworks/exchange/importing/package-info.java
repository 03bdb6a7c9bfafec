/** Internal. Writes resource files from a live environment, from job JSON and from SQL scripts. */
@NullMarked
package dev.metaplan.dataworks.exchange.importing;

import org.jspecify.annotations.NullMarked;
