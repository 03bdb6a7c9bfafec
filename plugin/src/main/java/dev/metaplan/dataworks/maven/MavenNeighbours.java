package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.analysis.module.Artifact;
import dev.metaplan.dataworks.analysis.module.ModuleSource;
import dev.metaplan.dataworks.analysis.module.Neighbours;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.version.Version;

/** Asks Maven for the modules around a project. One of the reactor is read from its folder, so it need not be packaged or installed. */
final class MavenNeighbours implements Neighbours {
    private static final String SOURCE_DIRECTORY = "sourceDirectory";
    private static final String ANY_VERSION = "[0,)";

    /** Maven's own parts. */
    record Tools(RepositorySystem repositories, ProjectDependenciesResolver resolver, ProjectBuilder builder) {}

    private final Build build;
    private final MavenProject project;
    private final Tools tools;
    private final Map<String, Resolved> found = new ConcurrentHashMap<>();

    MavenNeighbours(Build build, MavenProject project, Tools tools) {
        this.build = build;
        this.project = project;
        this.tools = tools;
    }

    static String idOf(MavenProject module) {
        return module.getGroupId() + ":" + module.getArtifactId();
    }

    private static List<String> needsOf(MavenProject module) {
        return module.getDependencies().stream()
                .filter(dependency -> dependency.getType().equals(Artifact.TYPE))
                .map(dependency -> dependency.getGroupId() + ":" + dependency.getArtifactId())
                .toList();
    }

    /** With -pl, those that are not built are read from their folders too. */
    private List<MavenProject> reactor() {
        return Objects.requireNonNullElse(build.session().getAllProjects(), List.of(project));
    }

    private Optional<MavenProject> inReactor(String id) {
        return reactor().stream().filter(module -> idOf(module).equals(id)).findFirst();
    }

    @Override
    public ModuleSource.InBuild self(SourceDirectory sources) {
        return new ModuleSource.InBuild(idOf(project), project.getVersion(), sources, needsOf(project));
    }

    @Override
    public List<ModuleSource> dependencies() {
        return resolved(project).dependencies();
    }

    @Override
    public List<Resolved> build() {
        return reactor().stream()
                .filter(module -> inBuild(module).sources().exists())
                .map(this::resolved)
                .toList();
    }

    private Resolved resolved(MavenProject module) {
        return found.computeIfAbsent(idOf(module), id -> resolve(module));
    }

    private Resolved resolve(MavenProject module) {
        return new Resolved(inBuild(module), dependenciesOf(module, this::repositorySession, this::ofReactor));
    }

    private RepositorySystemSession repositorySession() {
        return ReactorPoms.session(build.session(), this::inReactor);
    }

    @Override
    public List<ModuleSource> dependenciesAt(Function<Path, Optional<byte[]>> files) {
        var past = new PastPoms(
                build.session(),
                tools.builder(),
                reactor(),
                Path.of(project.getBuild().getDirectory(), "dataworks", "base-poms"),
                files);
        if (!past.mayDiffer(!dependencies().isEmpty())) {
            return dependencies();
        }
        return past.of(idOf(project))
                .map(then -> dependenciesOf(
                        then,
                        past::repositorySession,
                        id -> past.of(id).map(model -> inBuild(model, past.folderOf(model)))))
                .orElse(List.of());
    }

    @Override
    public Resolved find(String coordinates) {
        return found.computeIfAbsent("consumer " + coordinates, any -> search(coordinates.split(":", 3)));
    }

    private Resolved search(String[] parts) {
        Optional<MavenProject> sibling = inReactor(parts[0] + ":" + parts[1])
                .filter(module -> parts.length < 3 || module.getVersion().equals(parts[2]));
        if (sibling.isPresent()) {
            return resolve(sibling.get());
        }
        var wanted = new DefaultArtifact(parts[0], parts[1], Artifact.TYPE, parts.length < 3 ? ANY_VERSION : parts[2]);
        try {
            Version version = tools.repositories()
                    .resolveVersionRange(
                            repositorySession(),
                            new VersionRangeRequest(wanted, project.getRemoteProjectRepositories(), null))
                    .getHighestVersion();
            if (version == null) {
                throw new Failure(
                        "No repository has the consumer " + String.join(":", parts) + ". Its team must publish it.");
            }
            DependencyNode root = tools.repositories()
                    .collectDependencies(
                            repositorySession(),
                            new CollectRequest(
                                    new Dependency(wanted.setVersion(version.toString()), "compile"),
                                    project.getRemoteProjectRepositories()))
                    .getRoot();
            // The project stands in for the version of it that the consumer was built with, so that one need not be
            // there.
            Function<DependencyNode, ModuleSource> source = node -> idOf(node).equals(idOf(project))
                    ? inBuild(project)
                    : source(node, repositorySession(), this::ofReactor);
            return new Resolved(
                    packaged(root, repositorySession()),
                    below(root).stream().map(source).toList());
        } catch (RepositoryException e) {
            throw new Failure("The consumer " + String.join(":", parts) + " cannot be resolved: " + withReason(e), e);
        }
    }

    /** The function gives a module of the reactor. */
    private List<ModuleSource> dependenciesOf(
            MavenProject module,
            Supplier<RepositorySystemSession> sessions,
            Function<String, Optional<ModuleSource>> modules) {
        boolean hasAny = false;
        for (var dependency : module.getDependencies()) {
            if (List.of(Artifact.TYPE, "pom").contains(dependency.getType())) {
                hasAny = true;
            } else if (module.getPackaging().equals(DataWorksMojo.PACKAGING)) {
                throw new Failure("The dependency " + dependency.getGroupId() + ":" + dependency.getArtifactId()
                        + " of " + idOf(module) + " would be ignored. Add <type>" + Artifact.TYPE + "</type> to it.");
            }
        }
        if (!hasAny) {
            return List.of();
        }
        try {
            RepositorySystemSession session = sessions.get();
            DependencyNode root = tools.resolver()
                    .resolve(new DefaultDependencyResolutionRequest(module, session)
                            .setResolutionFilter((node, parents) -> false))
                    .getDependencyGraph();
            return below(root).stream()
                    .map(node -> source(node, session, modules))
                    .toList();
        } catch (DependencyResolutionException e) {
            throw new Failure("The dependencies of " + idOf(module) + " cannot be resolved: " + withReason(e), e);
        }
    }

    /** Maven names the module on top, and says only in the last cause what is wrong with it. */
    private static String withReason(Exception failure) {
        Throwable last = failure;
        while (last.getCause() != null) {
            last = last.getCause();
        }
        String message = String.valueOf(failure.getMessage());
        String reason = Objects.toString(last.getMessage(), "");
        return (message.contains(reason) ? message : message + ": " + reason)
                + (reason.contains("${")
                        ? ". A POM with such a version must be published with flatten-maven-plugin."
                        : "");
    }

    /** The nearest first. */
    private static List<DependencyNode> below(DependencyNode root) {
        List<DependencyNode> all = new ArrayList<>(root.getChildren());
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).getChildren());
        }
        return all.stream()
                .filter(node -> node.getArtifact().getExtension().equals(Artifact.TYPE))
                .toList();
    }

    private static String idOf(DependencyNode node) {
        return node.getArtifact().getGroupId() + ":" + node.getArtifact().getArtifactId();
    }

    private ModuleSource source(
            DependencyNode node, RepositorySystemSession session, Function<String, Optional<ModuleSource>> modules) {
        return modules.apply(idOf(node))
                .filter(module -> module.version().equals(node.getArtifact().getBaseVersion()))
                .orElseGet(() -> packaged(node, session));
    }

    private ModuleSource packaged(DependencyNode node, RepositorySystemSession session) {
        try {
            Path file = tools.repositories()
                    .resolveArtifact(session, new ArtifactRequest(node))
                    .getArtifact()
                    .getFile()
                    .toPath();
            return new ModuleSource.Packaged(idOf(node), node.getArtifact().getBaseVersion(), file);
        } catch (ArtifactResolutionException e) {
            throw new Failure(
                    "The module " + idOf(node) + ":" + node.getArtifact().getBaseVersion()
                            + " cannot be found. Its team must install or publish it. " + e.getMessage(),
                    e);
        }
    }

    private Optional<ModuleSource> ofReactor(String id) {
        return inReactor(id).map(this::inBuild);
    }

    private ModuleSource.InBuild inBuild(MavenProject module) {
        return inBuild(module, module.getBasedir().toPath());
    }

    /** The model may be read from a copy of an earlier POM of that folder. */
    private ModuleSource.InBuild inBuild(MavenProject model, Path folder) {
        return new ModuleSource.InBuild(idOf(model), model.getVersion(), sourcesOf(model, folder), needsOf(model));
    }

    private SourceDirectory sourcesOf(MavenProject model, Path folder) {
        Plugin declared = build.declaredIn(model);
        String configured = Stream.concat(
                        Stream.ofNullable(declared.getConfiguration()),
                        declared.getExecutions().stream().map(PluginExecution::getConfiguration))
                .flatMap(configuration ->
                        Stream.ofNullable(Build.tree(configuration).getChild(SOURCE_DIRECTORY)))
                .map(Xpp3Dom::getValue)
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> build.property(Property.PREFIX + SOURCE_DIRECTORY, model))
                .orElse("src/main/dataworks");
        Path base = model.getBasedir().toPath();
        return SourceDirectory.of(folder, base.relativize(base.resolve(configured)));
    }
}
