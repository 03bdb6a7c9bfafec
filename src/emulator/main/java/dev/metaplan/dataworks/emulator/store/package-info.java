/** Internal. The emulator's state: indexed rows, undoable changes and a journal. */
@NullMarked
package dev.metaplan.dataworks.emulator.store;

import org.jspecify.annotations.NullMarked;
