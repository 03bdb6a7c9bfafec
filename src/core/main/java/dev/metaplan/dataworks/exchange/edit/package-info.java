/** Internal. Changes values in users' files, and leaves every other byte as it is. */
@NullMarked
package dev.metaplan.dataworks.exchange.edit;

import org.jspecify.annotations.NullMarked;
