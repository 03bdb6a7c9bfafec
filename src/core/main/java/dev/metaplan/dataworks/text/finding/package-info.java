/** Internal. What is wrong and where, as data. */
@NullMarked
package dev.metaplan.dataworks.text.finding;

import org.jspecify.annotations.NullMarked;
