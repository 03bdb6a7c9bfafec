package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.remote.git.SourceHistory;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.revwalk.RevCommit;

/** The project as earlier commits had it. */
public record PastProjects(Workspace workspace, SourceHistory history, List<SourceFile> onDisk, String environment) {
    public Project at(RevCommit commit) {
        return workspace.loadPast(history.checkout().directory(), history.filesAt(commit, onDisk), environment);
    }

    /** Whether a recent commit declared an address, for any environment. It loads each commit once, and only if it must. */
    public Predicate<Address> declared() {
        Set<Address> found = new HashSet<>();
        Iterator<RevCommit> unread = history.checkout().commit(Constants.HEAD).stream()
                .flatMap(head -> history.upTo(head, Optional.empty()).stream())
                .iterator();
        return address -> {
            synchronized (found) {
                while (!found.contains(address) && unread.hasNext()) {
                    at(unread.next())
                            .estates()
                            .values()
                            .forEach(estate -> estate.all().forEach(resource -> found.add(resource.address())));
                }
                return found.contains(address);
            }
        };
    }
}
