package dev.metaplan.dataworks.maven;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.DefaultLifecycles;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What every goal shares, with or without a project. No secret is a parameter, because {@code mvn -X} prints parameters. */
abstract class GoalMojo extends AbstractMojo {
    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    MojoExecution execution;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Inject
    private DefaultLifecycles lifecycles;

    abstract void perform();

    @Override
    public final void execute() throws MojoFailureException {
        try {
            perform();
        } catch (Failure e) {
            throw new MojoFailureException(Wording.oneLine(String.valueOf(e.getMessage())));
        }
    }

    final Build build() {
        return new Build(session, execution.getMojoDescriptor().getPluginDescriptor(), lifecycles.getLifeCycles());
    }

    final MavenProject module() {
        return session.getCurrentProject();
    }

    /** Fails on whatever was typed and would have no effect. */
    final void checkProperties() {
        new PropertyNames(build(), module(), execution.getMojoDescriptor()).check();
        new PropertyValues(build(), module(), execution).check(any -> true);
    }

    /** Maven leaves an unset property null. */
    static String text(@Nullable String property) {
        return property == null ? "" : property.strip();
    }

    /** A number is taken as text, because Maven would refuse a wrong one before the goal could remove its old reports. */
    static int number(String name, @Nullable String property, int least, int most) {
        String digits = text(property);
        if (!digits.matches("[0-9]{1,10}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
            throw new Failure(Property.PREFIX + name + " takes a whole number from " + least + " to " + most + ", not "
                    + quote(digits) + ".");
        }
        return Integer.parseInt(digits);
    }
}
