package dev.metaplan.dataworks.model.kind.catalog;

import static dev.metaplan.dataworks.text.finding.Wording.oneOf;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.spec.CustomAttributeSpec;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The values of custom attributes on an object: their checks, and their form on the wire. */
public final class CustomValues {

    private CustomValues() {}

    public static void check(Node owner, String entityType, Estate estate, Findings findings) {
        for (Mapping.Entry entry : new ResourceSpec(owner).customAttributes().entries()) {
            Node reference = entry.keyAsValue();
            if (entry.key().startsWith(Catalog.CUSTOM_ATTRIBUTE + ":")) {
                findings.add(
                        Rule.INVALID_NAME,
                        entry.at(),
                        quote(entry.key()) + " is an id, where a name belongs",
                        "Leave out the custom-attribute: prefix.");
                continue;
            }
            estate.resolve(new Address(Catalog.CUSTOM_ATTRIBUTE, entry.key()), reference, findings)
                    .map(definition -> new CustomAttributeSpec(definition.spec()))
                    .ifPresent(definition -> {
                        checkApplies(entry, definition.entityTypes(), entityType, estate, findings);
                        checkValue(entry, definition, findings);
                    });
        }
    }

    private static void checkApplies(
            Mapping.Entry entry, Node declared, String entityType, Estate estate, Findings findings) {
        List<String> types = declared.texts();
        if (types.contains(entityType)
                || !declared.isKnown()
                || types.size() < declared.items().size()
                || isMisspeltIn(types, entityType, estate)) {
            return;
        }
        String wildcard = "*" + entityType.substring(entityType.lastIndexOf('-'));
        String hint = "Add " + entityType + " to the entityTypes of custom-attribute/" + entry.key() + ".";
        if (!types.contains(wildcard) || entityType.startsWith("custom_entity-")) {
            findings.add(
                    Rule.INAPPLICABLE_CUSTOM_ATTRIBUTE,
                    entry.at(),
                    quote(entry.key()) + " does not apply to " + entityType + ", only to "
                            + Wording.shorten(String.join(", ", types), 200),
                    hint);
        } else if (entityType.startsWith("custom_")) {
            findings.add(
                    Rule.WILDCARD_ENTITY_TYPE,
                    declared.items().get(types.indexOf(wildcard)).at(),
                    "The vendor does not say that " + wildcard + " covers " + entityType + ", which uses "
                            + quote(entry.key()),
                    hint);
        }
    }

    /** A misspelt entry of entityTypes is reported there, and not again at each use. */
    private static boolean isMisspeltIn(List<String> types, String entityType, Estate estate) {
        List<String> undeclared = types.stream()
                .filter(type -> Ids.definitionOf(type)
                        .map(address -> estate.find(address).isEmpty())
                        .orElse(type.startsWith("custom")))
                .toList();
        return Wording.nearest(entityType, undeclared).isPresent()
                || Ids.definitionOf(entityType)
                        .filter(address -> types.contains(address.path()))
                        .isPresent();
    }

    private static void checkValue(Mapping.Entry entry, CustomAttributeSpec definition, Findings findings) {
        Node value = entry.value();
        List<String> allowed = definition.valueEnums().texts();
        if (value.text().isEmpty()) {
            return;
        } else if (definition.type().text().equals("ENUM") && !allowed.isEmpty() && !allowed.contains(value.text())) {
            findings.add(
                    Rule.INVALID_ATTRIBUTE_VALUE,
                    value.at(),
                    quote(value.text()) + " is not one of the values of " + quote(entry.key()),
                    oneOf(value.text(), allowed));
        } else if (definition.type().text().equals("HYPERLINK") && !value.text().contains("://")) {
            findings.add(
                    Rule.INVALID_HYPERLINK,
                    value.at(),
                    quote(entry.key()) + " is a HYPERLINK, but " + quote(value.text()) + " is not a URL",
                    "Start it with https://.");
        }
    }

    /** The definitions that an object and its columns use. */
    public static Stream<Address> definitions(Node spec) {
        return new ResourceSpec(spec)
                .allCustomValues()
                .map(Mapping.Entry::key)
                .distinct()
                .map(name -> new Address(Catalog.CUSTOM_ATTRIBUTE, name));
    }

    public static Mapping fromApi(Node values) {
        return values.asMapping()
                .mapValues(entry -> entry.value().items().isEmpty()
                        ? Scalar.ABSENT
                        : entry.value().items().get(0))
                .withoutEmpty();
    }

    /** The named values as the API takes them, or absent if there are none. An empty list removes a value. */
    public static Node toApi(Node owner, Collection<String> names) {
        Map<String, Node> values = new LinkedHashMap<>();
        for (String name : names) {
            Node value = new ResourceSpec(owner).customAttributes().get(name);
            values.put(name, Sequence.of(value.isEmpty() ? List.of() : List.of(value)));
        }
        return values.isEmpty() ? Scalar.ABSENT : Mapping.of(values);
    }
}
