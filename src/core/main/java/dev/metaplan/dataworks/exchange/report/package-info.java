/** Internal. Renders findings and changes. Users' text stays text in every format. */
@NullMarked
package dev.metaplan.dataworks.exchange.report;

import org.jspecify.annotations.NullMarked;
