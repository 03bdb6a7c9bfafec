package dev.metaplan.dataworks.maven;

import static dev.metaplan.dataworks.finding.Wording.quote;

import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Log;
import dev.metaplan.dataworks.finding.Wording;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/** Finds properties that a pipeline got wrong in ways that Maven would pass over. */
record PropertyChecks(Properties given, Properties inPom, Log log) {
    private static final String PREFIX = "dataworks.";

    /** A pipeline's unset variable leaves a property empty, and these then do more than was asked. */
    private static final Map<String, String> WHEN_EMPTY = Map.of(
            "only",
            "it selects everything",
            "plan",
            "no reviewed plan is checked",
            "ref",
            "nothing is rolled back",
            "base",
            "the default base is used",
            "update",
            "no declared resource is updated",
            "dataSource",
            "no data source is used");

    void run(PluginDescriptor plugin, MojoDescriptor goal) {
        refuseUnusable(plugin.getMojos().stream()
                .flatMap(PropertyChecks::names)
                .collect(Collectors.toCollection(TreeSet::new)));
        names(goal).filter(WHEN_EMPTY::containsKey).forEach(name -> {
            String value = given.getProperty(PREFIX + name, inPom.getProperty(PREFIX + name));
            if (value != null && Wording.items(value).isEmpty()) {
                log.warn(PREFIX + name + " is set but empty, so " + WHEN_EMPTY.get(name) + ".");
            }
        });
    }

    private static Stream<String> names(MojoDescriptor goal) {
        String start = "${" + PREFIX;
        return goal.getParameters().stream()
                .map(parameter -> Objects.toString(parameter.getExpression(), ""))
                .filter(expression -> expression.startsWith(start))
                .map(expression -> expression.substring(start.length(), expression.length() - 1));
    }

    /** Maven ignores a property that nothing reads, and a misspelt dataworks.only would widen a deploy. */
    private void refuseUnusable(Set<String> known) {
        for (String property : given.stringPropertyNames()) {
            String name = property.startsWith(PREFIX) ? property.substring(PREFIX.length()) : "";
            Optional<String> meant =
                    name.isEmpty() || known.contains(name) ? Optional.empty() : Wording.nearest(name, known);
            if (meant.isPresent()) {
                throw new Failure("There is no property " + quote(property) + ". Did you mean "
                        + quote(PREFIX + meant.get()) + "?");
            } else if (known.contains(name) && given.getProperty(property).contains("\uFFFD")) {
                throw new Failure(
                        property + " has characters that Java cannot decode in this locale. Set LC_ALL=C.UTF-8.");
            }
        }
    }
}
