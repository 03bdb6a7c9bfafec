package dev.metaplan.dataworks.model.expand;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Origin;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Span;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A declaration with the templates that lie under it, the lowest first. */
public record Layers(List<Template> templates, Mapping own) {
    private static final Set<String> NOT_MERGED = Set.of("template", "foreach");

    public Stream<Node> all() {
        Span use = own.getIgnoringCase(Keys.TEMPLATE).span();
        return Stream.concat(
                templates.stream()
                        .map(template -> template.values()
                                .borrowed(Origin.Means.TEMPLATE, template.name().text(), use)),
                Stream.of(own));
    }

    /** The layers without the keys that steer the expansion. */
    List<Node> bodies() {
        return all().<Node>map(layer -> layer.asMapping()
                        .filter(entry -> !NOT_MERGED.contains(entry.key().toLowerCase(Locale.ROOT))))
                .toList();
    }

    /** What each layer has under a key, an explicit null too. */
    public Stream<Node> under(String key) {
        return all().flatMap(layer -> layer.asMapping().find(key).stream().map(entry -> layer.lend(entry.value())));
    }

    /** The value of {@code environments} as it is typed in the highest layer that has one. */
    public Node environments() {
        return under(Keys.ENVIRONMENTS).reduce(Scalar.ABSENT, (lower, upper) -> upper);
    }

    /** Whether only the expansion can tell where each resource exists. */
    public boolean hasEnvironmentsByItem() {
        return Variables.contains(environments(), Variables.EACH_OPENING);
    }

    public boolean usesVariables() {
        return templates.stream().anyMatch(Template::usesVariables) || Variables.occurIn(own);
    }

    public String text() {
        return all().map(Json::write).collect(joining());
    }
}
