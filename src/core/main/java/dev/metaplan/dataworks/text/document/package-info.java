/** Internal. Parses YAML and JSON into one tree in which every value knows its place. */
@NullMarked
package dev.metaplan.dataworks.text.document;

import org.jspecify.annotations.NullMarked;
