package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.text.finding.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.Lifecycle;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** What one run of Maven asks of this plugin. Maven's own plan would resolve every other plugin of every module. */
record Build(MavenSession session, PluginDescriptor plugin, List<Lifecycle> lifecycles) {
    private static final String COMMAND_LINE = "default-cli";
    private static final String CLEAN = "clean";
    private static final Set<String> READING = Set.of("validate", "package", "diff", "install");
    // The phases of the plugins that Maven gives every module.
    private static final Set<String> OUTSIDE_THE_BUILD = Set.of(CLEAN, "site", "site-deploy");

    /** A goal that the build runs, with its configuration as the POM has it. Maven hands a goal only what it understood of that. */
    record Step(MojoDescriptor goal, Xpp3Dom configuration) {}

    List<Step> steps(MavenProject module) {
        return tasks().stream()
                .flatMap(task -> task.contains(":") ? named(task, module).stream() : bound(task, module))
                .toList();
    }

    private List<String> tasks() {
        return session.getGoals().isEmpty()
                ? List.of(Objects.toString(session.getTopLevelProject().getDefaultGoal(), "")
                        .strip()
                        .split("\\s+", -1))
                : session.getGoals();
    }

    /** A task is prefix:goal, or groupId:artifactId:goal, perhaps with a version before the goal and an @execution after it. */
    private Optional<Step> named(String task, MavenProject module) {
        String[] goal = task.substring(task.lastIndexOf(':') + 1).split("@", 2);
        return Optional.ofNullable(plugin.getMojo(goal[0]))
                .filter(any -> isOwn(task))
                .map(mojo -> step(mojo, module, goal.length > 1 ? goal[1] : COMMAND_LINE));
    }

    private boolean isOwn(String task) {
        return task.startsWith(plugin.getGoalPrefix() + ":") || task.startsWith(plugin.getPluginLookupKey() + ":");
    }

    private Stream<Step> bound(String phase, MavenProject module) {
        List<String> reached = lifecycles.stream()
                .flatMap(lifecycle ->
                        lifecycle.getPhases().subList(0, lifecycle.getPhases().indexOf(phase) + 1).stream())
                .toList();
        return Stream.ofNullable(module.getPlugin(plugin.getPluginLookupKey()))
                .flatMap(declared -> declared.getExecutions().stream())
                .flatMap(execution -> goalsOf(execution)
                        .filter(goal -> reached.contains(
                                Objects.toString(execution.getPhase(), Objects.toString(goal.getPhase(), ""))))
                        .map(goal -> step(goal, module, execution.getId())));
    }

    Stream<MojoDescriptor> goalsOf(PluginExecution execution) {
        return execution.getGoals().stream().flatMap(goal -> Stream.ofNullable(plugin.getMojo(goal)));
    }

    Step step(MojoDescriptor goal, MavenProject module, String executionId) {
        Plugin declared = declaredIn(module);
        // Maven fills its map of executions at the first use, which fails if two threads of a parallel build do so at
        // once.
        PluginExecution execution = declared.getExecutions().stream()
                .filter(known -> executionId.equals(known.getId()))
                .findFirst()
                .orElse(null);
        return new Step(goal, tree(execution != null ? execution.getConfiguration() : declared.getConfiguration()));
    }

    Plugin declaredIn(MavenProject module) {
        String key = plugin.getPluginLookupKey();
        return Optional.ofNullable(module.getPlugin(key))
                .or(() -> Optional.ofNullable(module.getPluginManagement())
                        .map(managed -> managed.getPluginsAsMap().get(key)))
                .orElseGet(Plugin::new);
    }

    /** As the command line, the JVM or else the POM has it. */
    Optional<String> property(String key, MavenProject module) {
        return Stream.of(session.getUserProperties(), session.getSystemProperties(), module.getProperties())
                .flatMap(properties -> Stream.ofNullable(properties.getProperty(key)))
                .findFirst();
    }

    static Xpp3Dom tree(@Nullable Object configuration) {
        return configuration instanceof Xpp3Dom tree ? tree : new Xpp3Dom("configuration");
    }

    /** Whether the build is there for this plugin, so that no property can be meant for another. */
    boolean isOnlyForThisPlugin() {
        return tasks().stream().allMatch(this::isOwn)
                || (tasks().stream().allMatch(task -> isOwn(task) || !task.contains(":"))
                        && session.getProjects().stream()
                                .allMatch(module -> module.getPackaging().equals(DataWorksMojo.PACKAGING)));
    }

    /** Whether nothing can write to a module's files between this plugin's goals: they only read, and no other plugin runs among them. */
    boolean onlyReads(MavenProject module) {
        List<String> phases = tasks().stream().dropWhile(CLEAN::equals).toList();
        return phases.size() == 1
                && steps(module).stream()
                        .allMatch(step -> READING.contains(step.goal().getGoal()))
                && module.getBuildPlugins().stream()
                        .filter(other -> !other.getKey().equals(plugin.getPluginLookupKey()))
                        .flatMap(other -> other.getExecutions().stream())
                        .allMatch(execution -> OUTSIDE_THE_BUILD.contains(String.valueOf(execution.getPhase())));
    }

    /** Whether a POM uses a property for its own ends, as a value or to choose a profile. */
    boolean refersTo(String property) {
        return session.getProjects().stream()
                .flatMap(module -> Stream.iterate(module, Objects::nonNull, MavenProject::getParent))
                .flatMap(module -> Stream.ofNullable(module.getFile()))
                .distinct()
                .map(Build::text)
                .anyMatch(
                        pom -> Stream.of("${" + property + "}", ">" + property + "</name>", "!" + property + "</name>")
                                .anyMatch(pom::contains));
    }

    private static String text(File pom) {
        try {
            return Files.readString(pom.toPath(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new Failure("Cannot read " + pom + ": " + e, e);
        }
    }
}
