/** Internal. The emulated Data Map actions. */
@NullMarked
package dev.metaplan.dataworks.emulator.catalog;

import org.jspecify.annotations.NullMarked;
