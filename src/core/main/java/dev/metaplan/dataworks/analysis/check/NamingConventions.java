package dev.metaplan.dataworks.analysis.check;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.Kind;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.ResourceSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.UserRegex;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The team's patterns for names, by kind. */
public record NamingConventions(Node declared) implements EstateCheck {
    private static final String COLUMN = "Column";

    public static final Struct SHAPE = Struct.of(Stream.concat(Kinds.names().stream(), Stream.of(COLUMN))
            .map(kind -> Field.of(kind, Text.ANY, "A regular expression that the whole name must match."))
            .toArray(Field[]::new));

    @Override
    public void check(Estate estate, Function<Address, Findings> about) {
        Map<String, UserRegex> patterns = new HashMap<>();
        declared.entries().stream()
                .filter(entry -> !entry.value().text().isEmpty())
                .forEach(entry -> UserRegex.compile(entry.value(), new Findings())
                        .ifPresent(regex -> patterns.put(entry.key(), regex)));
        for (Resource resource : patterns.isEmpty() ? List.<Resource>of() : estate.managed()) {
            Findings findings = about.apply(resource.address());
            Kind kind = Kinds.of(resource.address());
            var spec = new ResourceSpec(resource.spec());
            check(spec.name().or(spec.id()), kind.name(), patterns, findings);
            if (!kind.has(Capability.OVERLAY)) {
                spec.columns().forEach(column -> check(column.name(), COLUMN, patterns, findings));
            }
        }
    }

    private void check(Node name, String kind, Map<String, UserRegex> patterns, Findings findings) {
        UserRegex regex = patterns.get(kind);
        if (regex != null && name.isKnown() && !regex.matches(name.text(), findings) && !regex.isExhausted()) {
            findings.add(
                    Rule.NAMING_CONVENTION,
                    name.at(),
                    "The " + kind + " name " + quote(name.text()) + " does not match " + quote(declared.text(kind)),
                    "Rename it, or waive this in the project file.");
        }
    }
}
