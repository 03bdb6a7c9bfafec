package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.goal.EmulatorGoal;
import java.io.File;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Serves the emulator on loopback until it is interrupted. It needs no project. */
@Mojo(name = "emulator", requiresProject = false, aggregator = true, threadSafe = true)
public final class EmulatorMojo extends GoalMojo {
    /** The port to listen on; 0 takes a free one. */
    @Parameter(property = "dataworks.port", defaultValue = "0")
    private @Nullable String port;

    /** Data sources for jobs to name, separated by commas, each as workspace/name:type, like 10001/shop_mysql:mysql. */
    @Parameter(property = "dataworks.dataSources")
    private @Nullable String dataSources;

    /** Ids of native tables or columns to annotate, separated by commas, each like maxcompute-column:::dw::sales:gmv. */
    @Parameter(property = "dataworks.nativeTables")
    private @Nullable String nativeTables;

    /** A JSON file of data sources, crawled tables and tasks to start with. */
    @Parameter(property = "dataworks.seed")
    private @Nullable File seed;

    /** A folder that keeps the emulator's state between runs, without the passwords of data sources. One emulator can use it at a time. By default it is kept in memory. */
    @Parameter(property = "dataworks.dataDirectory")
    private @Nullable File dataDirectory;

    @Override
    void perform() {
        checkProperties();
        new EmulatorGoal(new MavenLog(getLog()))
                .run(
                        number("port", port, 0, 65_535),
                        text(dataSources),
                        text(nativeTables),
                        Optional.ofNullable(seed).map(File::toPath),
                        Optional.ofNullable(dataDirectory).map(File::toPath));
    }
}
