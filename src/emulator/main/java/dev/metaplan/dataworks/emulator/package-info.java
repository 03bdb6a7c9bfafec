/** Internal. A loopback HTTP server that stands in for DataWorks, written from the service's documentation. */
@NullMarked
package dev.metaplan.dataworks.emulator;

import org.jspecify.annotations.NullMarked;
