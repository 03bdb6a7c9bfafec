package dev.metaplan.dataworks.model.tidy;

import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.kind.catalog.Casing;
import dev.metaplan.dataworks.model.spec.AlarmSpec;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.schema.Choice;
import dev.metaplan.dataworks.text.schema.Embedded;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Free;
import dev.metaplan.dataworks.text.schema.Keyed;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.Numeric;
import dev.metaplan.dataworks.text.schema.Shape;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Variant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Puts a spec the way a person would write it. What its shape does not describe stays as it is, for validation to judge. */
public final class Tidying {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{var\\.[^}]*}?");
    // Validation asks for these to be spelt out.
    private static final Set<String> EXPLICIT = Set.of(AlarmSpec.ENABLED, AlarmSpec.THRESHOLD);

    private Tidying() {}

    /** Described keys in their order and spelling, JSON strings nested, and defaults and carried values left out. */
    public static Mapping plain(Kind kind, Mapping spec) {
        return struct(kind.shape(), spec);
    }

    /** The same for any part of a spec. */
    public static Node value(Shape shape, Node given) {
        if (shape instanceof Choice choice && given instanceof Scalar word) {
            return choice.spelling(word.text()).<Node>map(Scalar::of).orElse(word);
        } else if (shape instanceof Numeric) {
            Node number = shape.readIfKnown(given, "", new Findings());
            return number.isKnown() ? number : given;
        } else if (shape instanceof Struct struct) {
            return nested(given) instanceof Mapping mapping ? struct(struct, mapping) : given;
        } else if (shape instanceof Keyed keyed) {
            return Sequence.map(nested(given), item -> value(keyed.item(), item));
        } else if (shape instanceof ListOf list) {
            return Sequence.map(nested(given), item -> value(list.item(), item));
        }
        return shape instanceof Embedded || shape instanceof Variant ? nested(given) : given;
    }

    public static Node nested(Node value) {
        return value instanceof Scalar && !value.isEmpty()
                ? Json.parse(value.text())
                        .filter(parsed -> !(parsed instanceof Scalar))
                        .orElse(value)
                : value;
    }

    private static Mapping struct(Struct shape, Mapping given) {
        Map<String, Node> kept = new LinkedHashMap<>();
        shape.fields().forEach(field -> kept.put(field.name(), Scalar.ABSENT));
        for (Mapping.Entry entry : given.entries()) {
            Field field = shape.field(entry.key());
            Node value = value(field.shape(), entry.value());
            Node twin = kept.getOrDefault(field.name(), Scalar.ABSENT);
            if (twin.isAbsent() && !saysNothing(field, value)) {
                kept.put(field.name(), value);
            } else if (!twin.equals(value) && !saysNothing(field, value)) {
                // Two spellings of one key disagree. Both are kept, so that validation reports it.
                kept.put(entry.key().equals(field.name()) ? Casing.upper(entry.key()) : entry.key(), value);
            }
        }
        return Mapping.of(kept).filter(entry -> !entry.value().isAbsent());
    }

    private static boolean saysNothing(Field field, Node value) {
        if (value.isEmpty()) {
            return !field.is(Field.Trait.REQUIRED) && !(field.shape() instanceof Free);
        }
        return field.is(Field.Trait.CARRIED)
                || (value instanceof Scalar
                        && value.isKnown()
                        && field.implied().isKnown()
                        && !EXPLICIT.contains(field.name())
                        && field.same(value, Scalar.ABSENT));
    }

    /** The listener hears the key of each value that is dropped. */
    public static Node withoutUnknown(Node value, Consumer<String> dropped) {
        if (!(value instanceof Mapping mapping)) {
            return Sequence.map(value, item -> withoutUnknown(item, dropped));
        }
        mapping.entries().stream()
                .filter(entry -> entry.value().isUnknown())
                .map(Mapping.Entry::key)
                .forEach(dropped);
        return mapping.filter(entry -> !entry.value().isUnknown())
                .mapValues(entry -> withoutUnknown(entry.value(), dropped));
    }

    /** Keeps text that looks like a variable or a placeholder from being taken for one. */
    public static Node escaped(Node value) {
        return value.mapScalars(scalar -> scalar.text().contains("${")
                ? scalar.withText(
                        VARIABLE.matcher(scalar.text()).replaceAll("\\$$0").replace("${secret.", "$${secret."))
                : scalar);
    }

    /** What a resource with a forEach needs on top of that. */
    public static Node escapedInForEach(Node escaped) {
        return escaped.mapScalars(text ->
                text.text().contains("${each.") ? text.withText(text.text().replace("${each.", "$${each.")) : text);
    }

    /** Leaves out what the plugin filled in. */
    public static Node withoutDefaults(Node value) {
        if (value instanceof Mapping mapping) {
            return mapping.filter(entry -> !isDefault(entry.value()))
                    .mapValues(entry -> withoutDefaults(entry.value()));
        }
        return Sequence.map(value, Tidying::withoutDefaults);
    }

    public static boolean isDefault(Node value) {
        return value.span().origin() == Origin.Plain.DEFAULT;
    }
}
