/** Internal. The ways in to SQL: replaying scripts for the tables that they leave, and reading a condition. */
@NullMarked
package dev.metaplan.dataworks.sql;

import org.jspecify.annotations.NullMarked;
