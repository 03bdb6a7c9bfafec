/** Internal. Recognises passwords and tokens, and takes them out of text. */
@NullMarked
package dev.metaplan.dataworks.text.secret;

import org.jspecify.annotations.NullMarked;
