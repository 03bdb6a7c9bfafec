package dev.metaplan.dataworks.check;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.finding.Findings;
import dev.metaplan.dataworks.finding.Rule;
import dev.metaplan.dataworks.kind.Capability;
import dev.metaplan.dataworks.kind.Kind;
import dev.metaplan.dataworks.model.Address;
import dev.metaplan.dataworks.model.AddressPattern;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.Resource;
import dev.metaplan.dataworks.registry.Kinds;
import dev.metaplan.dataworks.schema.Field;
import dev.metaplan.dataworks.schema.ListOf;
import dev.metaplan.dataworks.schema.Struct;
import dev.metaplan.dataworks.schema.Text;
import dev.metaplan.dataworks.spec.Keys;
import dev.metaplan.dataworks.spec.ResourceSpec;
import dev.metaplan.dataworks.spec.TableSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The comments and custom attributes that the team requires. */
public record RequiredMetadata(Node requirements) implements EstateCheck {
    public static final String ADDRESSES = "addresses";
    private static final String COLUMN_COMMENTS = "columnComments";

    public static final Struct SHAPE = Struct.of(
            Field.required(ADDRESSES, ListOf.set(Text.ANY), "Address patterns, such as table/**."),
            Field.flag(Keys.COMMENT, false, "Requires a comment, description or Readme, whichever the kind has."),
            Field.flag(COLUMN_COMMENTS, false, "Requires one on each declared column."),
            Field.of(Keys.CUSTOM_ATTRIBUTES, ListOf.set(Text.ANY), "Custom attributes that must have a value."));

    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        for (Node requirement : requirements.items()) {
            List<AddressPattern> patterns = requirement.get(ADDRESSES).texts().stream()
                    .map(AddressPattern::new)
                    .toList();
            for (Resource resource : estate.managed()) {
                if (patterns.stream().anyMatch(pattern -> pattern.matches(resource.address()))) {
                    check(
                            requirement,
                            new ResourceSpec(resource.spec()),
                            Kinds.of(resource.address()),
                            about.apply(resource.address()));
                }
            }
        }
    }

    private static void check(Node requirement, ResourceSpec spec, Kind kind, Findings findings) {
        List<String> keys = kind.shape().fields().stream()
                .filter(field -> !field.is(Field.Trait.CARRIED))
                .map(Field::name)
                .toList();
        Stream.of(Keys.COMMENT, Keys.DESCRIPTION, TableSpec.README)
                .filter(keys::contains)
                .findFirst()
                .filter(key -> requirement.get(Keys.COMMENT).isTrue()
                        && isBlank(spec.node().get(key)))
                .ifPresent(key -> findings.add(
                        Rule.REQUIRED_COMMENT,
                        spec.at(),
                        "The project's conventions require a " + quote(key) + " here",
                        "Say what it is for."));
        String columnKey = kind.has(Capability.OVERLAY) ? Keys.DESCRIPTION : Keys.COMMENT;
        spec.columns().stream()
                .filter(column -> requirement.get(COLUMN_COMMENTS).isTrue()
                        && isBlank(column.node().get(columnKey)))
                .forEach(column -> findings.add(
                        Rule.REQUIRED_COMMENT,
                        column.at(),
                        "The project's conventions require a " + quote(columnKey) + " on column "
                                + quote(column.name().text()),
                        "Say what it holds."));
        requirement.get(Keys.CUSTOM_ATTRIBUTES).texts().stream()
                .filter(name -> keys.contains(Keys.CUSTOM_ATTRIBUTES)
                        && isBlank(spec.customAttributes().get(name)))
                .forEach(name -> findings.add(
                        Rule.REQUIRED_CUSTOM_ATTRIBUTE,
                        spec.at(),
                        "The project's conventions require the custom attribute " + quote(name) + " here",
                        "Give it a value under customAttributes."));
    }

    private static boolean isBlank(Node value) {
        return !value.isUnknown() && value.text().isBlank();
    }
}
