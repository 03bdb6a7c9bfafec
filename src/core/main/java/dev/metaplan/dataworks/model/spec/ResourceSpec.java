package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import java.util.stream.Stream;

/** What any resource may have, whatever its kind. */
public record ResourceSpec(Node node) implements SharedKeys {

    public Node protect() {
        return node.get(Keys.PROTECT);
    }

    public Node renamedFrom() {
        return node.get(Keys.RENAMED_FROM);
    }

    public Node projectId() {
        return node.get(Keys.PROJECT_ID);
    }

    /** The custom attribute values of the resource and of its columns. */
    public Stream<Mapping.Entry> allCustomValues() {
        return Stream.concat(Stream.of(node), node.get(Keys.COLUMNS).items().stream())
                .flatMap(owner -> owner.get(Keys.CUSTOM_ATTRIBUTES).entries().stream());
    }
}
