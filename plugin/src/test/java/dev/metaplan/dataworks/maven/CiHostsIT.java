package dev.metaplan.dataworks.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Call;
import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What CI hosts do to a build: signals, bare locales, empty variables, and reactors. */
@Tag("slow")
class CiHostsIT {
    private static final String TYPE = "{kind: EntityType, name: report, displayName: Report}";

    @TempDir
    Path folder;

    @Test
    void sigtermAfterAJobIsStoppedSaysSoAndStartsItAgain() throws Exception {
        try (Emulator emulator = ReleasePipelineIT.account(Settings.of(UserProject.KEY_ID, UserProject.KEY_SECRET))) {
            var shop = new UserProject(folder)
                    .withPom()
                    .withExample(emulator.endpoint(), "")
                    .commit()
                    .variable("ONCALL_DING_TOKEN", "token");
            shop.mvn("dataworks:deploy", "-Ddataworks.env=prod");
            String job = emulator.console()
                    .call("ListDIJobs", Map.of("ProjectId", "10001", "Name", "shop_to_lake_daily"))
                    .at("/PagingInfo/DIJobs/0/Id")
                    .asText();
            emulator.console().setJobStatus(Long.parseLong(job), "Running");
            shop.edit("jobs/shop_to_lake_daily.yaml", "arc_", "raw_").commit();

            var maven = new CompletableFuture<Process>();
            emulator.faults(call -> {
                if (call.action().equals("StopDIJob")) {
                    maven.join().toHandle().destroy();
                }
                return Optional.empty();
            });
            maven.complete(shop.startMaven("dataworks:deploy", "-Ddataworks.env=prod", "-Ddataworks.allow=restart:**"));
            UserProject.Build build = UserProject.finish(maven.join());

            assertThat(build.log()).contains("Told to stop", "job/shop_to_lake_daily is stopped", "Deploy: 1 applied");
            assertThat(emulator.calls())
                    .extracting(Call::action)
                    .containsSubsequence("StopDIJob", "UpdateDIJob", "StartDIJob");
            assertThat(shop.git("show", "dataworks-state/metadata/prod:ledger.json"))
                    .doesNotContain("lock");
        }
    }

    @Test
    void aBareLocaleIsCopedWithAndAnEmptyPropertyIsRefused() throws Exception {
        var project = new UserProject(folder)
                .withPom()
                .write(
                        "src/main/dataworks/a.yaml",
                        "{kind: EntityType, name: report, displayName: Report, description: 'mysql://a:b@c'}");
        // The shell makes the name, because this test's own locale may be as bare.
        project.run(List.of(
                "sh", "-c", "mv src/main/dataworks/a.yaml \"src/main/dataworks/$(printf '\\350\\256\\242').yaml\""));
        project.commit().variable("LANG", "C").variable("GITHUB_ACTIONS", "true");

        assertThat(project.mvnFails("deploy", "-Ddataworks.only=")).contains("dataworks.only is set but empty");
        String log = project.mvn("deploy");

        assertThat(log).contains("Diff: no changes", "\n::warning file=");
        assertThat(project.read("target/dataworks/findings.json")).contains("src/main/dataworks/订.yaml");
    }

    @Test
    void whatMavenWouldPassOverFailsARealBuild() throws Exception {
        var project = new UserProject(folder).withPom().write("src/main/dataworks/a.yaml", TYPE);
        assertThat(project.mvnFails("deploy", "-Ddataworks.check")).contains("it is for dataworks:import");

        String extensions = "<extensions>true</extensions>";
        project.write(
                "pom.xml",
                project.read("pom.xml")
                        .replace(extensions, extensions + "<configuration><only>${env.SHARDS}</only></configuration>"));
        assertThat(project.mvnFails("deploy")).contains("'${env.SHARDS}', which names something that is not set");
        assertThat(project.variable("SHARDS", "").mvnFails("dataworks:deploy")).contains("is set but empty");
        assertThat(project.variable("SHARDS", "entity-type/*").mvn("deploy")).contains("Deploy: 1 applied");
    }

    @Test
    void aGoalRunFromAnAggregatorSkipsModulesWithoutSources() throws Exception {
        var root = new UserProject(folder).withPom();
        String pom = root.read("pom.xml");
        root.write("metadata/pom.xml", pom)
                .write("metadata/src/main/dataworks/a.yaml", TYPE)
                .write("app/pom.xml", pom.replace(">metadata<", ">app<").replace(">dataworks<", ">jar<"))
                .write(
                        "pom.xml",
                        pom.replace(">metadata<", ">all<")
                                .replace(
                                        "<packaging>dataworks</packaging>",
                                        "<packaging>pom</packaging><modules><module>app</module><module>metadata</module></modules>"));

        assertThat(root.mvn("-T2", "dataworks:validate"))
                .contains("Skipped: this module has no DataWorks sources", "Checked 1 resource");
        assertThat(root.mvnFails("dataworks:validate", "--projects", "app")).contains("does not exist");
    }
}
