package dev.metaplan.dataworks.analysis.load;

import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.schema.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** JSON Schemas for editors, made from the field descriptions. They guide typing; validation has the last word. */
public final class EditorSchema {
    public static final String RESOURCES = "dataworks.schema.json";
    public static final String PROJECT = "dataworks-project.schema.json";

    private static final Mapping DRAFT = Mapping.empty().with("$schema", "http://json-schema.org/draft-07/schema#");

    private static final Map<String, String> TEXTS =
            Map.of(RESOURCES, Json.pretty(resources()), PROJECT, Json.pretty(project()));

    private EditorSchema() {}

    /** Both schemas by their file names. */
    public static Map<String, String> texts() {
        return TEXTS;
    }

    private static Mapping resources() {
        Mapping definitions = Mapping.empty();
        List<Node> cases = new ArrayList<>();
        for (Kind kind : Kinds.ALL) {
            definitions =
                    definitions.with(kind.name(), kind.shape().objectSchema().with("description", kind.description()));
            cases.add(forKind(kind.name()));
        }
        Mapping template =
                Template.SHAPE.objectSchema().with("description", "Values that resources share. It is never deployed.");
        Mapping anyKind = Mapping.empty()
                .with(
                        "anyOf",
                        Sequence.of(Kinds.names().stream()
                                .map(EditorSchema::reference)
                                .toList()));
        definitions = definitions.with(
                Template.KIND,
                template.update(
                        "properties",
                        keys -> keys.asMapping()
                                .update(
                                        Template.VALUES,
                                        values -> anyKind.with("description", values.get("description")))));
        cases.add(forKind(Template.KIND));
        Mapping resource = withKind(new Choice(Declaration.KINDS, false)
                        .jsonSchema()
                        .with("description", "What sort of resource this is."))
                .with("type", "object")
                .with("allOf", Sequence.of(cases));
        Mapping list = Mapping.empty()
                .with("type", Sequence.ofTexts(List.of("array", "null")))
                .with("items", reference("resource"));
        return DRAFT.with("title", "DataWorks resources")
                .with("if", Mapping.empty().with("type", "object"))
                .with("then", reference("resource"))
                .with("else", list)
                .with("definitions", definitions.with("resource", resource));
    }

    private static Mapping forKind(String name) {
        return Mapping.empty()
                .with(
                        "if",
                        withKind(Mapping.empty().with("const", name))
                                .with("required", Sequence.ofTexts(List.of("kind"))))
                .with("then", reference(name));
    }

    private static Mapping project() {
        Mapping schema = DRAFT.with("title", "DataWorks project file");
        for (Mapping.Entry entry : ProjectFile.SHAPE.objectSchema().entries()) {
            schema = schema.with(entry.key(), entry.value());
        }
        return schema;
    }

    private static Mapping withKind(Mapping schema) {
        return Mapping.empty().with("properties", Mapping.empty().with("kind", schema));
    }

    private static Mapping reference(String definition) {
        return Mapping.empty().with("$ref", "#/definitions/" + definition);
    }
}
