package dev.metaplan.dataworks.goal;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.remote.git.SourceHistory;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.SourceFile;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.revwalk.RevCommit;

/** The project as earlier commits had it. */
record PastProjects(Invocation invocation, SourceHistory history, List<SourceFile> onDisk, String environment) {
    Project at(RevCommit commit) {
        return invocation.loader().loadPast(invocation.sources(), history.filesAt(commit, onDisk), environment);
    }

    /** Whether a recent commit declared this address, for any environment. */
    boolean declared(Address address) {
        return history.checkout().commit(Constants.HEAD).stream()
                .flatMap(head -> history.upTo(head, Optional.empty()).stream())
                .anyMatch(commit -> at(commit).estates().values().stream()
                        .anyMatch(estate -> estate.find(address).isPresent()));
    }
}
