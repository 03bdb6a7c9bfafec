/** Internal. The emulated Data Integration actions. */
@NullMarked
package dev.metaplan.dataworks.emulator.integration;

import org.jspecify.annotations.NullMarked;
