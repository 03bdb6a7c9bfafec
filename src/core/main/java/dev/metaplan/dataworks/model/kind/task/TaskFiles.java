package dev.metaplan.dataworks.model.kind.task;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.source.FileChoice;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import java.util.Optional;

/** The files that some patterns select, and the FlowSpec files beside them. */
record TaskFiles(List<FilePattern> patterns) implements FileChoice {
    static TaskFiles of(Node entries) {
        return new TaskFiles(TaskEntry.all(entries).stream()
                .flatMap(entry -> entry.files().stream())
                .map(typed -> new FilePattern(typed.text()))
                .filter(pattern -> !pattern.leavesTheProject())
                .toList());
    }

    @Override
    public boolean takes(String name) {
        return FlowSpec.isOne(name)
                ? mayHold(name.substring(0, Math.max(0, name.lastIndexOf('/'))))
                : patterns.stream().anyMatch(pattern -> pattern.matches(name));
    }

    @Override
    public boolean mayHold(String folder) {
        return patterns.stream().anyMatch(pattern -> pattern.mayMatchIn(folder));
    }

    /** A link to a folder has no dot in its name, as a rule. */
    @Override
    public Optional<SourceFile> link(String path, String name, String target) {
        boolean mayBeFolder = name.lastIndexOf('.') <= name.lastIndexOf('/') && mayHold(name);
        return takes(name) || mayBeFolder
                ? Optional.of(SourceFile.unreadable(path, "it is a symbolic link, which is not followed"))
                : Optional.empty();
    }
}
