package dev.metaplan.dataworks.maven;

import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** A goal that follows data. At the root of a reactor it answers once, for all the modules. */
abstract class OverviewMojo extends DataWorksMojo {
    @Override
    final boolean answersForAll() {
        return execution.getSource() == MojoExecution.Source.CLI
                && session.getProjects().size() > 1
                && session.getProjects().stream().anyMatch(MavenProject::isExecutionRoot);
    }
}
