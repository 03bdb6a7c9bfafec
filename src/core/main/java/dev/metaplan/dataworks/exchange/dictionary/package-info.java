/** Internal. The data dictionary that stewards fill in: its rows, and what their edits mean for the files. */
@NullMarked
package dev.metaplan.dataworks.exchange.dictionary;

import org.jspecify.annotations.NullMarked;
