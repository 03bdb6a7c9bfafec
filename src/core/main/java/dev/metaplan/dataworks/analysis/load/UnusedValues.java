package dev.metaplan.dataworks.analysis.load;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.expand.Layers;
import dev.metaplan.dataworks.model.expand.Template;
import dev.metaplan.dataworks.model.expand.Variables;
import dev.metaplan.dataworks.model.spec.Keys;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the values under vars and forEach that no placeholder asks for. A misspelt variable of an environment is one. */
final class UnusedValues {
    private UnusedValues() {}

    static void check(
            List<DeclaredFile> files,
            List<Template> inherited,
            List<Blueprint> blueprints,
            Settings settings,
            Findings findings) {
        List<Mapping> variables = Stream.concat(settings.environments().stream(), Stream.of(settings.local()))
                .map(Environment::vars)
                .toList();
        Stream<Node> sources = files.stream()
                .flatMap(file -> Stream.concat(
                        file.declarations().stream().map(Declaration::source),
                        file.templates().stream().map(Template::values)));
        // A spare variable of the project hides nothing: if it is misspelt, that shows where it is used.
        List<Mapping.Entry> ofEnvironments = variables.stream()
                .flatMap(all -> all.entries().stream())
                .filter(entry -> !settings.projectVariables().contains(entry.key()))
                .toList();
        Set<String> used = ofEnvironments.isEmpty()
                ? Set.of()
                : Variables.namesIn(
                        Stream.of(
                                        variables.stream(),
                                        sources,
                                        inherited.stream().map(Template::values),
                                        Stream.of(settings.code()))
                                .flatMap(trees -> trees),
                        "var");
        ofEnvironments.stream()
                .filter(entry -> !used.contains(entry.key()))
                .forEach(entry -> findings.add(
                        Rule.UNUSED_VARIABLE,
                        entry.at(),
                        "No file uses the variable " + quote(entry.key()),
                        Wording.suggest(entry.key(), used, "Use it as ${var." + entry.key() + "}, or remove it.")));
        checkForEach(blueprints, Variables.namesIn(variables.stream(), "each"), findings);
    }

    /** Several declarations may share a list through a template or an alias, and each may use a part of it. */
    private static void checkForEach(List<Blueprint> blueprints, Set<String> inVariables, Findings findings) {
        Map<Position, String> unused = new LinkedHashMap<>();
        Set<Position> used = new HashSet<>();
        for (Layers layers :
                blueprints.stream().flatMap(one -> one.layers().stream()).toList()) {
            Set<String> paths = new TreeSet<>(inVariables);
            paths.addAll(Variables.namesIn(layers.all(), "each"));
            layers.under(Keys.FOR_EACH)
                    .flatMap(all -> all.entries().stream())
                    .forEach(name -> name.value().items().stream()
                            .flatMap(item -> item.entries().stream())
                            .forEach(key -> {
                                String path = name.key() + "." + key.key();
                                if (paths.contains(name.key())
                                        || paths.stream().anyMatch(use -> (use + ".").startsWith(path + "."))) {
                                    used.add(key.at());
                                } else {
                                    unused.putIfAbsent(key.at(), path);
                                }
                            }));
        }
        unused.keySet().removeAll(used);
        Set<String> told = new HashSet<>();
        unused.forEach((at, path) -> {
            if (told.add(at.file() + " " + path)) {
                findings.add(
                        Rule.UNUSED_VARIABLE,
                        at,
                        "Nothing uses " + quote(path) + " of this forEach",
                        "Use it as ${each." + path + "}, or remove it from the items.");
            }
        });
    }
}
