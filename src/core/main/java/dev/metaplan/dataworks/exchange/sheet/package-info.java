/** Internal. Rows of text in xlsx and CSV files. It knows nothing of resources. */
@NullMarked
package dev.metaplan.dataworks.exchange.sheet;

import org.jspecify.annotations.NullMarked;
