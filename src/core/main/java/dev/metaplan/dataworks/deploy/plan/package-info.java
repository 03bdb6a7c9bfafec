/** Internal. Compares the files with the ledger and the service, and decides everything before the first write. */
@NullMarked
package dev.metaplan.dataworks.deploy.plan;

import org.jspecify.annotations.NullMarked;
