/** Internal. The addresses of resources, and the patterns that match them. */
@NullMarked
package dev.metaplan.dataworks.text.address;

import org.jspecify.annotations.NullMarked;
