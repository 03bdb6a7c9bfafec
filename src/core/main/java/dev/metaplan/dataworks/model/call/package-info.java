/** Internal. What planning and deploying need from each kind's calls to the service. */
@NullMarked
package dev.metaplan.dataworks.model.call;

import org.jspecify.annotations.NullMarked;
