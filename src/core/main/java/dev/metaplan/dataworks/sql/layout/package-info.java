/** Internal. Knows the files and the marks of migration tools, and so which scripts run in which order. */
@NullMarked
package dev.metaplan.dataworks.sql.layout;

import org.jspecify.annotations.NullMarked;
