/** Internal. The record of what was last applied: a Git branch that also holds the lock. */
@NullMarked
package dev.metaplan.dataworks.remote.ledger;

import org.jspecify.annotations.NullMarked;
