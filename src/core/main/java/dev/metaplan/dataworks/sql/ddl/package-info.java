/** Internal. Carries out CREATE, ALTER, DROP and their like on tables that are kept in memory. */
@NullMarked
package dev.metaplan.dataworks.sql.ddl;

import org.jspecify.annotations.NullMarked;
