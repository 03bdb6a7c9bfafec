package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Edits that are checked and ready to be written.
 *
 * @param left the edits that are not made, each with its obstacle
 * @param followers the environments that change too, because they have the same declarations
 */
public record Rewrite(List<FileChange> files, List<Item> made, List<Item> left, Set<String> followers) {
    /** One edit. Its change has an empty path if a whole resource is removed. */
    public record Item(Address address, FieldChange change, Position at, String obstacle) {}

    /** A file that has no document left is deleted. */
    public record FileChange(SourceFile before, Optional<SourceFile> after) {}
}
