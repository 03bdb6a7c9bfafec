/** Internal. What a kind says about the data that it moves: edges, and what it cannot place. */
@NullMarked
package dev.metaplan.dataworks.model.kind.flow;

import org.jspecify.annotations.NullMarked;
