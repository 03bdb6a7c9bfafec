package dev.metaplan.dataworks.model.kind.entity;

import static dev.metaplan.dataworks.text.finding.Wording.oneOf;
import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.spec.AttributeSpec;
import dev.metaplan.dataworks.model.spec.EntityTypeSpec;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Flag;
import dev.metaplan.dataworks.text.schema.Numeric;
import dev.metaplan.dataworks.text.schema.Text;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads an entity's attributes by the types that its definition gives them. */
final class AttributeValues {
    private AttributeValues() {}

    static Mapping typed(Resource entity, Resource type, Findings findings) {
        Mapping spec = entity.spec();
        Node attributes = new ResourceSpec(spec).attributes();
        Map<String, AttributeSpec> definitions = definitions(type);
        // A definition with a mistake may be the one that is meant.
        boolean complete = !new EntityTypeSpec(type.spec()).attributeDefs().isUnknown() && !definitions.containsKey("");
        Set<String> misspelt = new HashSet<>();
        Mapping typed = spec.update(
                Keys.ATTRIBUTES,
                all -> all.asMapping().mapValues(entry -> {
                    AttributeSpec definition = definitions.get(entry.key());
                    if (definition != null) {
                        return entry.value().isUnknown() || isBlank(entry.value())
                                ? entry.value()
                                : typed(entry.value(), definition, findings);
                    } else if (complete) {
                        Wording.nearest(entry.key(), definitions.keySet()).ifPresent(misspelt::add);
                        findings.add(
                                Rule.UNKNOWN_ATTRIBUTE,
                                entry.at(),
                                type.address() + " has no attribute " + quote(entry.key()),
                                Wording.suggest(
                                        entry.key(),
                                        definitions.keySet(),
                                        "Add it to the type's attributeDefs, or remove it."));
                    }
                    return entry.value();
                }));
        definitions.forEach((name, definition) -> {
            if (definition.isRequired()
                    && isBlank(attributes.get(name))
                    && !misspelt.contains(name)
                    && !name.isEmpty()
                    && !entity.external()) {
                findings.add(
                        Rule.MISSING_ATTRIBUTE,
                        attributes.get(name).or(attributes).or(spec).at(),
                        type.address() + " requires the attribute " + quote(name),
                        "Give it a value under attributes.");
            }
        });
        return typed;
    }

    /** Dates as ISO 8601 and JSON nested, for a file that people will read. */
    static Mapping readable(Mapping spec, Resource type) {
        return spec.update(
                Keys.ATTRIBUTES,
                all -> all.asMapping().mapValues(entry -> switch (new EntityTypeSpec(type.spec())
                        .attributeDefs()
                        .named(entry.key())
                        .type()
                        .text()) {
                    case "DATE" -> Scalar.of(Dates.readable(entry.value().text()));
                    case "ARRAY", "JSON" ->
                        Json.parse(entry.value().text())
                                .filter(value -> !(value instanceof Scalar))
                                .orElse(entry.value());
                    case "INT", "FLOAT", "BOOLEAN" ->
                        Scalar.unquoted(entry.value().text(), Span.NONE);
                    default -> entry.value();
                }));
    }

    private static Map<String, AttributeSpec> definitions(Resource type) {
        Map<String, AttributeSpec> definitions = new LinkedHashMap<>();
        new EntityTypeSpec(type.spec())
                .attributeDefs()
                .forEach(definition -> definitions.putIfAbsent(definition.name().text(), definition));
        return definitions;
    }

    private static boolean isBlank(Node value) {
        return value instanceof Scalar && value.isEmpty();
    }

    private static Node typed(Node value, AttributeSpec definition, Findings findings) {
        String name = definition.name().text();
        String type = definition.type().text();
        if (type.isEmpty()) {
            return value;
        } else if (type.equals("ARRAY") || type.equals("JSON")) {
            return json(value, name, type, findings);
        }
        if (!(value instanceof Scalar scalar)) {
            return invalid(
                    value,
                    quote(name) + " is " + type + ", so it takes a single value",
                    "Put the value in quotes if its colon, braces or brackets are text.",
                    findings);
        }
        String text = scalar.text();
        String mismatch = quote(name) + " is " + type + ", and cannot be " + quote(text);
        List<String> allowed = definition.allowedValues().texts();
        return switch (type) {
            case "INT" ->
                text.matches("[-+]?[0-9]{1,400}")
                        ? number(scalar)
                        : invalid(value, mismatch, "Write a whole number, with no separators.", findings);
            case "FLOAT" ->
                Numeric.parse(text).isPresent()
                        ? number(scalar)
                        : invalid(value, mismatch, "Write a number such as 0.5, with no separators.", findings);
            case "BOOLEAN" ->
                text.matches("(?i)true|false")
                        ? Flag.FLAG.read(value, name, findings)
                        : invalid(value, mismatch, "Write true or false.", findings);
            case "DATE" -> Dates.toEpochMillis(scalar, name, findings);
            case "ENUM" ->
                allowed.isEmpty() || allowed.contains(text)
                        ? scalar.withText(text)
                        : invalid(
                                value,
                                quote(text) + " is not one of the values of " + quote(name),
                                oneOf(text, allowed),
                                findings);
            default -> Text.ANY.read(value, name, findings);
        };
    }

    /** Plain decimal text, which keeps the digits of 1.10. */
    private static Node number(Scalar value) {
        return new Scalar(new BigDecimal(value.text()).toPlainString(), Scalar.Type.NUMBER, value.span());
    }

    private static Node json(Node value, String name, String type, Findings findings) {
        boolean array = type.equals("ARRAY");
        boolean looksLikeList =
                value instanceof Sequence || value.text().strip().startsWith("[");
        if (array && !looksLikeList) {
            return invalid(value, quote(name) + " is ARRAY, so it takes a list", "Write it like [eu, us].", findings);
        }
        Node parsed = value instanceof Scalar scalar ? Json.parse(scalar, name, findings) : value;
        if (array) {
            checkHoldsTexts(parsed, name, findings);
        }
        return value instanceof Scalar scalar && parsed instanceof Scalar && !parsed.isUnknown()
                ? scalar.withText(scalar.text())
                : parsed;
    }

    private static void checkHoldsTexts(Node list, String name, Findings findings) {
        list.items().stream()
                .filter(item ->
                        !item.isUnknown() && !(item instanceof Scalar scalar && scalar.type() == Scalar.Type.TEXT))
                .findFirst()
                .ifPresent(item -> findings.add(
                        Rule.UNLISTED_VALUE,
                        item.at(),
                        "The vendor shows only texts in an ARRAY; this item of " + quote(name)
                                + " is none, and will be sent as it is",
                        "Put it in quotes if it is meant as text."));
    }

    private static Node invalid(Node value, String message, String hint, Findings findings) {
        findings.add(Rule.INVALID_ATTRIBUTE_VALUE, value.at(), message, hint);
        return Scalar.broken(value.span());
    }
}
