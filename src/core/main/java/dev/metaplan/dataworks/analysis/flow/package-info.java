/** Internal. Where data goes: the graph of jobs and lineage, and how its columns are classified. */
@NullMarked
package dev.metaplan.dataworks.analysis.flow;

import org.jspecify.annotations.NullMarked;
