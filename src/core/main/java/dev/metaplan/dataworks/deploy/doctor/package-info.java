/** Internal. Checks the way to an environment, and tests what the client assumes about the service. */
@NullMarked
package dev.metaplan.dataworks.deploy.doctor;

import org.jspecify.annotations.NullMarked;
