package dev.metaplan.dataworks.analysis.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A second load repeats only the work for what has changed, and finds what a first load would. */
class WorkspaceTest {
    private static final SourceDirectory ROOT = new SourceDirectory(Path.of(""), "");
    private static final Address OWNER = Address.parse("custom-attribute/owner");
    private static final SourceFile PROJECT = SourceFile.of("dataworks.yaml", "vars: {label: Owner}");
    private static final SourceFile TYPE =
            SourceFile.of("type.yaml", "{kind: EntityType, name: api, displayName: API}");
    private static final SourceFile ATTRIBUTE = SourceFile.of(
            "owner.yaml",
            "{kind: CustomAttribute, name: owner, displayName: '${var.label}', type: TEXT, entityTypes: custom_entity-api}");

    private final Workspace loader = new Workspace();

    private Estate load(SourceFile... files) {
        return loader.load(ROOT, List.of(files), "").estate("local");
    }

    private static SourceFile entity(String comment) {
        return SourceFile.of(
                "entity.yaml",
                "{kind: Entity, type: api, name: a, customAttributes: {owner: x}, comment: " + comment + "}");
    }

    @Test
    void aResourceWithVariablesIsNotReadAgainForAChangeElsewhere() {
        assertThat(load(PROJECT, TYPE, ATTRIBUTE, entity("new")).managedSpec(OWNER))
                .isSameAs(load(PROJECT, TYPE, ATTRIBUTE, entity("old")).managedSpec(OWNER));
    }

    @Test
    void itIsReadAgainForAnotherProjectFile() {
        assertThat(load(PROJECT, TYPE, ATTRIBUTE).managedSpec(OWNER).text("displayName"))
                .isEqualTo("Owner");
        assertThat(load(SourceFile.of("dataworks.yaml", "vars: {label: Steward}"), TYPE, ATTRIBUTE)
                        .managedSpec(OWNER)
                        .text("displayName"))
                .isEqualTo("Steward");
    }

    @Test
    void theIndexNamesWhatRefersToAResource() {
        var estate = load(PROJECT, TYPE, ATTRIBUTE, entity("new"));
        assertThat(Kinds.dependents(estate, Address.parse("entity-type/api")))
                .extracting(user -> user.address().toString())
                .containsExactly("custom-attribute/owner", "entity/api/a");
        assertThat(Kinds.dependents(estate, OWNER))
                .extracting(user -> user.address().toString())
                .containsExactly("entity/api/a");
        assertThat(Kinds.dependents(estate, Address.parse("entity/api/a"))).isEmpty();
    }

    @Test
    void aResourceIsNotLinkedAgainForAMistakeElsewhere() {
        Address entity = Address.parse("entity/api/a");
        Node before = load(PROJECT, TYPE, ATTRIBUTE, entity("new")).managedSpec(entity);
        assertThat(load(PROJECT, TYPE, ATTRIBUTE, entity("new"), SourceFile.of("z.yaml", "["))
                        .managedSpec(entity))
                .isSameAs(before);
    }

    @Test
    void whatLaterRoundsDoNotUseIsLetGo() {
        var spec = new WeakReference<>(load(PROJECT, TYPE, ATTRIBUTE, entity("first"))
                .managedSpec(Address.parse("entity/api/a"))
                .get("comment"));
        Node kept = load(PROJECT, TYPE, ATTRIBUTE).managedSpec(OWNER);
        for (int i = 0; i < 4; i++) {
            assertThat(load(PROJECT, TYPE, ATTRIBUTE, entity("later" + i)).managedSpec(OWNER))
                    .isSameAs(kept);
        }
        System.gc();
        assertThat(spec.get()).isNull();
    }
}
