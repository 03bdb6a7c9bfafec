package dev.metaplan.dataworks.analysis.validation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.testing.PlantedSecret;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A secret is planted in each field of the example in turn. No goal repeats it, whether it is in the files or in their base. */
@Tag("slow")
class SecretsInFilesTest {
    private static final long SEED = Long.getLong("secrets.seed", 1);

    @Test
    void noFieldGivesItAway(@TempDir Path root) {
        var random = new Random(SEED);
        var project = new Playground(root)
                .copyExample()
                .variable("GITHUB_ACTIONS", "true")
                .commit();
        Set<String> fields = new HashSet<>();
        for (SourceFile file : Sources.example()) {
            Node documents = Sequence.of(ParsedFile.of(file).documents());
            for (Node target : newFields("", documents, fields)) {
                PlantedSecret secret = PlantedSecret.of(random);
                Node planted = documents.mapScalars(
                        value -> value.at().equals(target.at()) ? value.withText(secret.text()) : value);
                project.write(
                        file.path(),
                        planted.items().stream()
                                .map(Json::pretty)
                                .collect(joining(file.path().endsWith(".json") ? "" : "---\n")));
                String output = project.outputOf(() -> project.diff("", "delete:**,replace:**"));
                project.git().run("commit", "--quiet", "--all", "--message=Plant");
                project.write(file.path(), file.text());
                output += project.outputOf(() -> project.diff("", "delete:**,replace:**"));
                assertThat(output.lines()
                                .filter(line -> line.contains(secret.value().substring(0, 8))))
                        .as("%s at %s", secret.text(), target.at())
                        .isEmpty();
            }
            project.commit();
        }
        assertThat(fields).hasSizeGreaterThan(80);
    }

    /** The scalars whose path of keys has not been met before. */
    private static List<Node> newFields(String path, Node value, Set<String> met) {
        if (value instanceof Scalar) {
            return value.isKnown() && met.add(path) ? List.of(value) : List.of();
        }
        List<Node> found = new ArrayList<>();
        value.items().forEach(item -> found.addAll(newFields(path, item, met)));
        value.entries()
                .forEach(entry ->
                        found.addAll(newFields(path + value.text("kind") + "/" + entry.key(), entry.value(), met)));
        return found;
    }
}
