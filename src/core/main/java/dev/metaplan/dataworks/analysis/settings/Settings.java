package dev.metaplan.dataworks.analysis.settings;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.NotInConsole;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the project file says.
 *
 * @param environments the declared ones, in order, without {@code local}
 * @param patterns those under {@code notInConsole} and {@code allow} that must match something
 * @param code the entries that say where the tasks are
 * @param consumers the coordinates of the modules that depend on this one
 * @param readable false if a mistake hides variables or environments, so that their uses are not reported as well
 */
public record Settings(
        List<Environment> environments,
        Environment local,
        Set<String> projectVariables,
        List<Allowance> allow,
        String ledgerName,
        String ledgerRemote,
        Conventions conventions,
        NotInConsole notInConsole,
        List<Node> patterns,
        Node code,
        List<ImportEntry> imports,
        List<Node> consumers,
        boolean readable) {

    /** An entry under {@code allow}; with no environments, it holds in all. */
    public record Allowance(Consent consent, List<String> environments) {}

    public Settings with(Conventions others) {
        return new Settings(
                environments,
                local,
                projectVariables,
                allow,
                ledgerName,
                ledgerRemote,
                others,
                notInConsole,
                patterns,
                code,
                imports,
                consumers,
                readable);
    }

    /** The environments that validation and diff cover. */
    public List<Environment> checked() {
        return environments.isEmpty() ? List.of(local) : environments;
    }

    public List<String> names() {
        return Stream.concat(environments.stream().map(Environment::name), Stream.of(Environment.LOCAL))
                .toList();
    }

    public Optional<Environment> find(String name) {
        return Stream.concat(environments.stream(), Stream.of(local))
                .filter(environment -> environment.name().equals(name))
                .findFirst();
    }

    /** The environment that {@code dataworks.env} names. Once any is declared, none is the default. */
    public Environment target(String name) {
        if (name.isEmpty() && !environments.isEmpty()) {
            throw new Failure("Say where with -Ddataworks.env=<name>. The environments are "
                    + String.join(", ", names()) + " (the emulator).");
        }
        String advice = "Declare it under environments in " + SourceDirectory.PROJECT_FILE + ", or use one of: "
                + String.join(", ", names()) + ".";
        return find(name.isEmpty() ? Environment.LOCAL : name)
                .orElseThrow(() -> new Failure(
                        "There is no environment " + quote(name) + ". " + Wording.suggest(name, names(), advice)));
    }

    /** For a goal that only reads the files: without a name, the first environment that deploys the catalog. */
    public Environment targetOrCatalog(String name) {
        return name.isEmpty()
                ? checked().stream()
                        .filter(Environment::catalog)
                        .findFirst()
                        .orElse(checked().get(0))
                : target(name);
    }

    /** The findings that no waiver covers, with the severities that the team gives them. */
    public List<Finding> graded(List<Finding> findings) {
        return findings.stream()
                .filter(conventions.stands())
                .flatMap(finding -> conventions.graded(finding).stream())
                .toList();
    }

    public List<Consent> consents(String environment, List<Consent> oneOff) {
        Stream<Consent> standing = allow.stream()
                .filter(entry ->
                        entry.environments().isEmpty() || entry.environments().contains(environment))
                .map(Allowance::consent);
        return Stream.concat(standing, oneOff.stream()).toList();
    }
}
