package dev.metaplan.dataworks.maven;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Maven reads a blank or unresolved value as none, and any word but true as false. A pipeline's unset variable gives such values. */
record PropertyValues(Build build, MavenProject module, MojoExecution execution) {

    /** Those of the running goal. A later goal's may come from a plugin that has yet to run. */
    void check(Predicate<Property> chosen) {
        Build.Step step = build.step(execution.getMojoDescriptor(), module, execution.getExecutionId());
        for (Property property :
                Property.of(step.goal()).stream().filter(chosen).toList()) {
            Optional<String> configured = configured(step, property);
            if (configured.isPresent()) {
                check(property, "<" + property.name() + "> in the plugin's <configuration>", configured.get());
                checkNotOverridden(property, configured.get());
            } else {
                build.property(property.key(), module).ifPresent(typed -> check(property, property.key(), typed));
            }
        }
    }

    /** An element that only hands the property on is as good as none. */
    private static Optional<String> configured(Build.Step step, Property property) {
        return Optional.ofNullable(step.configuration().getChild(property.name()))
                .map(PropertyValues::text)
                .filter(text -> !text.equals(property.expression()));
    }

    private static String text(Xpp3Dom element) {
        return Objects.toString(element.getValue(), "");
    }

    private void check(Property property, String where, String typed) {
        String value = evaluated(typed);
        if (value.contains("${")) {
            throw new Failure(where + " is " + quote(value) + ", which names something that is not set.");
        } else if (Wording.items(value).isEmpty()) {
            throw new Failure(where + " is set but empty. Give it a value, or leave it out.");
        } else if (value.contains("\uFFFD")) {
            throw new Failure(where + " has characters that Java cannot decode in this locale. Set LC_ALL=C.UTF-8.");
        } else if (property.isFlag() && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new Failure(where + " takes true or false, not " + quote(value) + ".");
        }
    }

    /** In Maven, the POM's configuration wins over the command line. */
    private void checkNotOverridden(Property property, String configured) {
        String given = build.session().getUserProperties().getProperty(property.key());
        if (given != null && !evaluated(given).strip().equals(evaluated(configured))) {
            throw new Failure("-D" + property.key() + " would have no effect on "
                    + execution.getMojoDescriptor().getFullGoalName() + ", because the plugin's <configuration> sets <"
                    + property.name() + "> to " + quote(configured)
                    + ". To make that a default, move it to the POM's <properties> as "
                    + property.key() + ".");
        }
    }

    private String evaluated(String typed) {
        try {
            return Objects.toString(
                    new PluginParameterExpressionEvaluator(build.session(), execution).evaluate(typed), typed);
        } catch (ExpressionEvaluationException e) {
            throw new Failure("Cannot work out " + quote(typed) + ": " + e.getMessage(), e);
        }
    }
}
