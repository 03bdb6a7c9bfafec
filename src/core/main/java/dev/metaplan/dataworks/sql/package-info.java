/** Internal. Replays SQL scripts, and gives the tables that they leave. */
@NullMarked
package dev.metaplan.dataworks.sql;

import org.jspecify.annotations.NullMarked;
