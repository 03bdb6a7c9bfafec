/** Internal. Reads the user's repository with JGit, and runs their git to fetch and push. */
@NullMarked
package dev.metaplan.dataworks.remote.git;

import org.jspecify.annotations.NullMarked;
