/** Internal. Follows procedural SQL: blocks, conditions, variables, prepared statements and routines. */
@NullMarked
package dev.metaplan.dataworks.sql.block;

import org.jspecify.annotations.NullMarked;
