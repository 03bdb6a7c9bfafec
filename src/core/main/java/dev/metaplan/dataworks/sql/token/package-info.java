/** Internal. Parts a script into tokens and statements, as its dialect does. */
@NullMarked
package dev.metaplan.dataworks.sql.token;

import org.jspecify.annotations.NullMarked;
