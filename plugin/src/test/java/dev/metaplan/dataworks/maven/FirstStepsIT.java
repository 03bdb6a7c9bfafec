package dev.metaplan.dataworks.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new user does first, in an empty folder. */
@Tag("slow")
class FirstStepsIT {
    @TempDir
    Path folder;

    @Test
    void initDeployImportEditVerifyDeploy() throws IOException {
        var project = new UserProject(folder.resolve("metadata"));
        project.mvn(UserProject.plugin("init"));
        assertThat(project.mvn("deploy")).contains("not in a Git repository", "0 failed, 0 unknown, 0 skipped");

        assertThat(project.mvnFails("deploy", "-Ddataworks.onyl=table/**")).contains("Did you mean 'dataworks.only'?");

        project.write(
                "dump.sql",
                "CREATE TABLE `orders` (`id` bigint NOT NULL COMMENT '订单号', PRIMARY KEY (`id`)) COMMENT='Orders';");
        project.mvn("dataworks:import", "-Ddataworks.from=dump.sql", "-Ddataworks.database=mysql/main/sales", "deploy");
        project.commit().edit("table/mysql/main/sales/orders.yaml", "订单号", "编号");

        assertThat(project.mvn(
                        "deploy",
                        "dataworks:plan",
                        "-Ddataworks.refresh",
                        "dataworks:effective",
                        "dataworks:impact",
                        "-Ddataworks.of=column/mysql/main/sales/orders/id"))
                .contains("Diff: 1 to update", "Deploy: 1 applied", "Plan: no changes", "Downstream of");
        assertThat(project.read("target/dataworks/effective.yaml")).contains("comment: 编号");
        assertThat(project.read("target/dataworks/diff.md"))
                .contains("- columns[id].comment: 订单号\n+ columns[id].comment: 编号");
    }
}
