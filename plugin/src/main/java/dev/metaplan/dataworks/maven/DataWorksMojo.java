package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.remote.api.Client;
import dev.metaplan.dataworks.remote.api.Timing;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** What the goals that work on a project share. */
abstract class DataWorksMojo extends GoalMojo {
    static final String PACKAGING = "dataworks";

    /** Skips the goal. */
    @Parameter(property = "dataworks.skip", defaultValue = "false")
    private boolean skip;

    /** The folder with the project's YAML and JSON files. */
    @Parameter(property = "dataworks.sourceDirectory", defaultValue = "${basedir}/src/main/dataworks")
    private File sourceDirectory;

    /** The environment to work on: one from dataworks.yaml, or local for the emulator, which is the default only while none is declared. Offline goals that need one environment take the first that deploys the catalog. */
    @Parameter(property = "dataworks.env")
    private @Nullable String env;

    @Parameter(defaultValue = "${basedir}", readonly = true)
    private File basedir;

    @Parameter(defaultValue = "${project.build.directory}", readonly = true)
    private File buildDirectory;

    @Parameter(defaultValue = "${project.artifactId}", readonly = true)
    private String artifactId;

    @Inject
    private SettingsDecrypter decrypter;

    @Inject
    RepositorySystem repositories;

    @Inject
    private ProjectDependenciesResolver resolver;

    @Inject
    private ProjectBuilder builder;

    abstract void run(Invocation invocation);

    /** Whether it runs at the root of the reactor alone. */
    boolean answersForAll() {
        return false;
    }

    /** Empty for a goal that writes to files or to the service, or plans to: it never reads the cache. */
    String cacheDirectory() {
        return "";
    }

    @Override
    final void perform() {
        if (skip) {
            new PropertyValues(build(), module(), execution)
                    .check(property -> property.name().equals("skip"));
            getLog().info("Skipped.");
            return;
        }
        if (answersForAll() && !module().isExecutionRoot()) {
            getLog().info("Skipped: the root answers for all modules.");
            return;
        }
        if (!answersForAll() && isBystander(module(), execution)) {
            getLog().info("Skipped: this module has no DataWorks sources.");
            return;
        }
        Path project = basedir.toPath();
        var invocation = new Invocation(
                project,
                SourceDirectory.of(project, sourceDirectory.toPath()),
                buildDirectory.toPath().resolve("dataworks"),
                artifactId,
                System.getenv(),
                new MavenLog(getLog()),
                shared(Workspace.class, Workspace::new),
                new MavenSettings(session, decrypter),
                Timing.DEFAULT,
                Client::new);
        OldReports reports = shared(OldReports.class, OldReports::new);
        reports.discardBefore(execution.getGoal(), invocation);
        try {
            checkProperties();
            invocation
                    .workspace()
                    .standAmong(shared(
                            MavenNeighbours.class,
                            () -> new MavenNeighbours(
                                    build(), module(), new MavenNeighbours.Tools(repositories, resolver, builder))));
            // A build that goes on to deploy must parse each file anyway.
            String cache = session.getGoals().contains("deploy") ? "" : cacheDirectory();
            CacheSetting.apply(cache, build().plugin(), invocation);
            if (build().onlyReads(module())) {
                invocation.workspace().readOnce();
            }
            run(invocation);
        } catch (RuntimeException | Error e) {
            build().steps(module())
                    .forEach(step -> reports.discardUnlessBegun(step.goal().getGoal(), invocation));
            throw e;
        }
    }

    /** The goals of one module share these, so that a build parses each file once and knows which reports are its own. */
    @SuppressWarnings("unchecked")
    private <T> T shared(Class<T> type, Supplier<T> first) {
        Map<Object, Object> context = getPluginContext();
        return type.cast(context.computeIfAbsent(type, any -> first.get()));
    }

    /** A goal run from an aggregator reaches every module. One that is meant to have sources still fails without them. */
    private boolean isBystander(MavenProject self, MojoExecution goal) {
        Path sources = basedir.toPath().resolve(sourceDirectory.toPath());
        return !Files.isDirectory(sources)
                && !self.getPackaging().equals(PACKAGING)
                && (goal.getSource() == MojoExecution.Source.CLI
                        || self.getPackaging().equals("pom"))
                && session.getProjects().stream()
                        .anyMatch(other -> other.getPackaging().equals(PACKAGING)
                                || Files.isDirectory(other.getBasedir()
                                        .toPath()
                                        .resolve(basedir.toPath().relativize(sources)))
                                || (!other.equals(self)
                                        && !other.getPackaging().equals("pom")
                                        && other.getPlugin(goal.getPlugin().getKey()) != null));
    }

    final String environment() {
        return text(env);
    }
}
