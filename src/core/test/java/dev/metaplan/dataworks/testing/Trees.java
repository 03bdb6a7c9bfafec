package dev.metaplan.dataworks.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.source.SourceFile;

/** Trees from one line of YAML. */
public final class Trees {
    private Trees() {}

    public static Node yaml(String text) {
        ParsedFile parsed = ParsedFile.of(SourceFile.of("test.yaml", text));
        assertThat(parsed.findings()).isEmpty();
        return parsed.documents().get(0);
    }
}
