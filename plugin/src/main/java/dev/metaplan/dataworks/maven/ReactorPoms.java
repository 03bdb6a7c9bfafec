package dev.metaplan.dataworks.maven;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositoryCache;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.jspecify.annotations.Nullable;

/** Gives Maven's resolver the POMs of a reactor's modules, by their ids. Maven's own reader knows only those that it builds. */
record ReactorPoms(WorkspaceRepository repository, Function<String, Optional<MavenProject>> models)
        implements WorkspaceReader {

    /** It has a cache of its own, as Maven may know other dependencies for the same version. */
    static RepositorySystemSession session(MavenSession build, Function<String, Optional<MavenProject>> models) {
        return new DefaultRepositorySystemSession(build.getRepositorySession())
                .setWorkspaceReader(new ReactorPoms(new WorkspaceRepository("dataworks"), models))
                .setCache(new DefaultRepositoryCache());
    }

    @Override
    public WorkspaceRepository getRepository() {
        return repository;
    }

    @Override
    public @Nullable File findArtifact(Artifact artifact) {
        // A parent is asked for by its version as written, which may be ${revision}.
        return modelOf(artifact)
                .filter(model -> artifact.getExtension().equals("pom")
                        && (model.getVersion().equals(artifact.getBaseVersion())
                                || artifact.getVersion().contains("${")))
                .map(MavenProject::getFile)
                .orElse(null);
    }

    @Override
    public List<String> findVersions(Artifact artifact) {
        return modelOf(artifact).map(MavenProject::getVersion).stream().toList();
    }

    private Optional<MavenProject> modelOf(Artifact artifact) {
        return models.apply(artifact.getGroupId() + ":" + artifact.getArtifactId());
    }
}
