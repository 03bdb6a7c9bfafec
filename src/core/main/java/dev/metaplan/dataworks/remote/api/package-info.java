/** Internal. The one path to the service: signed calls, paced and retried where that is safe. */
@NullMarked
package dev.metaplan.dataworks.remote.api;

import org.jspecify.annotations.NullMarked;
