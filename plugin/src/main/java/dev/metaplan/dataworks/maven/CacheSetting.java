package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.goal.shared.Invocation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/** The property dataworks.cacheDirectory. */
final class CacheSetting {
    static final String PROPERTY = "dataworks.cacheDirectory";
    static final String DEFAULT = "${settings.localRepository}/.cache/dataworks";

    private static final String OFF = "none";
    private static final String OWN_GROUP = "dev.metaplan";

    private CacheSetting() {}

    static void apply(String directory, PluginDescriptor plugin, Invocation invocation) {
        Workspace workspace = invocation.workspace();
        if (directory.isEmpty()) {
            workspace.distrustCache();
        } else if (!directory.equalsIgnoreCase(OFF) && !workspace.hasCache() && plugin.getArtifacts() != null) {
            buildOf(plugin)
                    .ifPresent(build -> workspace.useCache(folderOf(directory, invocation), invocation.name(), build));
        }
    }

    /** A shell leaves a ~ as it is in the middle of an argument. */
    private static Path folderOf(String directory, Invocation invocation) {
        String path = directory.startsWith("~/") ? System.getProperty("user.home") + directory.substring(1) : directory;
        return invocation.project().resolve(path);
    }

    /** A snapshot changes under one version, so our own jars count by their bytes. Empty if they are no jars, as in an IDE. */
    private static Optional<String> buildOf(PluginDescriptor plugin) {
        var build = new StringBuilder(Runtime.version().toString());
        try {
            for (Artifact artifact : plugin.getArtifacts()) {
                var bytes = new CRC32();
                if (artifact.getGroupId().equals(OWN_GROUP)) {
                    try (var jar = FileChannel.open(artifact.getFile().toPath())) {
                        bytes.update(jar.map(FileChannel.MapMode.READ_ONLY, 0, jar.size()));
                    }
                }
                build.append(' ').append(artifact.getId()).append(' ').append(bytes.getValue());
            }
            return Optional.of(build.toString());
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
