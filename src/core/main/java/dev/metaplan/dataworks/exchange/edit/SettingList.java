package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds and drops items of a list at the top of the project file, which declares no resource and so has no {@link Revision}. */
public record SettingList(SourceFile file, Field setting) {

    /** Empty if the text cannot be edited so that only these items change. New ones go last. */
    public Optional<Rewrite.FileChange> change(List<? extends Node> added, Predicate<Node> dropped) {
        var outline = new Outline(file);
        Mapping root = rootOf(outline);
        Optional<Mapping.Entry> entry = root.find(setting.name());
        Node list = root.getIgnoringCase(setting.name());
        List<Node> staying = list.items().stream().filter(dropped.negate()).toList();
        Node wanted =
                Sequence.of(Stream.concat(staying.stream(), added.stream()).toList());
        if (root.isEmpty() || Outline.isAlias(list) || (entry.isPresent() && !(list instanceof Sequence))) {
            return Optional.empty();
        }
        List<TextEdit> edits = new ArrayList<>();
        if (entry.isEmpty()) {
            edits.add(new TextEdit.Put(NodeId.ofTyped(root), setting.name(), Set.of(), setting.shape(), wanted));
        } else {
            NodeId last = NodeId.ofTyped(staying.isEmpty() ? list : staying.get(staying.size() - 1));
            added.forEach(
                    item -> edits.add(new TextEdit.Insert(NodeId.ofTyped(list), last, "", setting.shape(), item)));
            list.items().stream().filter(dropped).forEach(item -> edits.add(new TextEdit.Drop(NodeId.ofTyped(item))));
        }
        FileEdits inFile = FileEdits.of(outline, edits);
        Mapping expected = root.with(
                entry.map(Mapping.Entry::key).orElse(setting.name()), wanted.isEmpty() ? Scalar.ABSENT : wanted);
        return new Splicer(inFile)
                .apply()
                .filter(text -> TextCheck.obstacle(inFile, text).isEmpty())
                .map(file::withText)
                .filter(after -> rootOf(new Outline(after)).equals(expected))
                .map(after -> new Rewrite.FileChange(file, Optional.of(after)));
    }

    private static Mapping rootOf(Outline outline) {
        return outline.documents.stream()
                .filter(Node::isKnown)
                .findFirst()
                .orElse(Scalar.ABSENT)
                .asMapping();
    }
}
