package dev.metaplan.dataworks.deploy.run;

import static dev.metaplan.dataworks.deploy.run.Specs.FOUNDATION;
import static dev.metaplan.dataworks.deploy.run.Specs.REALTIME;
import static dev.metaplan.dataworks.deploy.run.Specs.entity;
import static dev.metaplan.dataworks.deploy.run.Specs.job;
import static dev.metaplan.dataworks.deploy.run.Specs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Two projects whose ledgers are on one remote, and which declare the same thing. */
class TwoProjectsTest extends SharedStory {
    private Playground neighbour(Path root, String... resources) {
        return runner(root)
                .artifactId("other")
                .write("dataworks.yaml", Playground.projectFile(emulator))
                .write("all.yaml", String.join("", resources).replace("§", ""));
    }

    private Playground inItsOwnRepository(String... resources) {
        Playground other = neighbour(folder.resolve("other"), resources).commit();
        other.git().run("remote", "add", "origin", remote.directory().toString());
        return other;
    }

    @Test
    void adoptingWarnsAndNeitherDestroysWhatTheOtherHolds() {
        deployed(entity("report", ""), table("orders", "Orders", "id", ""));
        Playground other = inItsOwnRepository(FOUNDATION, entity("report", ""), table("orders", "Orders", "id", ""));
        assertThat(deploy(other, "")).contains("adopt entity/api/report applied");
        assertThat(other.log()).containsPattern("WARNING.*'dataworks-state/shop/prod' manages it too");

        declare(table("orders", "Orders", "id,x", ""));
        refusal("delete:**,replace:**");
        assertThat(shop.changes("deploy.json"))
                .containsExactly("blocked " + ORDERS + " skipped", "blocked entity/api/report skipped");

        deploy(other.write("all.yaml", "").commit(), "forget:**");
        assertThat(deploy("delete:**,replace:**"))
                .containsExactly("replace " + ORDERS + " applied", "delete entity/api/report applied");
    }

    @Test
    void anotherAccountIsNoConcern() {
        shop.edit("dataworks.yaml", "    serverId", "    account: ours\n    serverId");
        deployed(entity("report", ""));
        deploy(
                inItsOwnRepository(FOUNDATION, entity("report", ""))
                        .edit("dataworks.yaml", "    serverId", "    account: theirs\n    serverId")
                        .commit(),
                "");
        declare();

        assertThat(deploy("delete:**")).containsExactly("delete entity/api/report applied");
    }

    @Test
    void aJobThatAnotherProjectCreatesMeanwhileIsNotCreatedTwice() {
        deployed();
        Playground other = inItsOwnRepository(job("sync", REALTIME, "Sync", ""));
        deploy(other.write("all.yaml", "").commit(), "");
        other.write("all.yaml", job("sync", REALTIME, "Sync", "")).commit();
        declare(job("sync", REALTIME, "Sync", ""));
        // The other project begins between this one's plan and its first write.
        String idle = remote.run("rev-parse", "dataworks-state/other/prod");
        always("CreateDIJob", REFUSAL);
        assertThatThrownBy(() -> deploy(other, "")).hasMessageContaining("incomplete");
        String begun = remote.run("rev-parse", "dataworks-state/other/prod");
        remote.run("update-ref", "refs/heads/dataworks-state/other/prod", idle);
        before("ListDIJobs", () -> remote.run("update-ref", "refs/heads/dataworks-state/other/prod", begun));

        assertThat(refusal("")).contains("Another project has just begun");
        calm();
        assertThat(deploy(other, "")).containsExactly("create job/sync applied");
    }

    @Test
    void modulesOfAParallelBuildCreateAJobOnce() {
        Playground module = neighbour(shop.root().resolve("module"), job("sync", REALTIME, "Sync", ""));
        declare(job("sync", REALTIME, "Sync", ""));

        var first = CompletableFuture.runAsync(() -> deploy(module, ""), task -> new Thread(task).start());
        deploy("");
        first.join();

        assertThat(colleague.jobs()).containsExactly("sync");
    }
}
