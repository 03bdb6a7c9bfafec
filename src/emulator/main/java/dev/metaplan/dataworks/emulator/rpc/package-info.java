/** Internal. What every emulated action shares: parameters, paging, refusals and JSON. */
@NullMarked
package dev.metaplan.dataworks.emulator.rpc;

import org.jspecify.annotations.NullMarked;
