package dev.metaplan.dataworks.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.emulator.Emulator;
import dev.metaplan.dataworks.emulator.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team keeps its files true to an application's migrations, and to the console. */
@Tag("slow")
class FilesStayTrueIT {
    private static final String ORDERS = "table/mysql/main/shop/orders.yaml";

    @TempDir
    Path folder;

    private static String[] importing(String... more) {
        return Stream.concat(
                        Stream.of(
                                "dataworks:import",
                                "-Ddataworks.from=migrations",
                                "-Ddataworks.database=mysql/main/shop"),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    private static List<String> changedLines(UserProject project) throws IOException {
        return project.git("diff", "--unified=0", "src")
                .lines()
                .filter(line -> line.matches("[-+][^-+].*"))
                .toList();
    }

    @Test
    void importAnnotateMigrateCheckUpdateDeployAndAcceptDrift() throws IOException {
        try (Emulator emulator = Emulator.start(Settings.of(UserProject.KEY_ID, UserProject.KEY_SECRET))) {
            UserProject project = new UserProject(folder)
                    .withPom()
                    .withProd(emulator.endpoint())
                    .write(
                            "migrations/V2__orders.sql",
                            "CREATE TABLE orders (id BIGINT PRIMARY KEY, phone VARCHAR(20), total INT);");
            project.mvn(importing());

            project.write(
                            "src/main/dataworks/pii.yaml",
                            "{kind: CustomAttribute, name: pii, displayName: PII, type: TEXT, entityTypes: [custom_mysql-column]}")
                    .edit(
                            ORDERS,
                            "  - name: phone\n    type: VARCHAR(20)\n",
                            "  # Agreed with the privacy team\n  - name: phone\n    type: VARCHAR(20)\n    comment: Mobile\n    customAttributes: {pii: P3}\n")
                    .write(
                            "migrations/V10__coupon.sql",
                            "ALTER TABLE orders ADD coupon VARCHAR(32) COMMENT '优惠码' AFTER phone;")
                    .commit();
            assertThat(project.mvnFails(importing("-Ddataworks.check")))
                    .contains("not true to their source", "+ columns[coupon]");
            assertThat(changedLines(project)).isEmpty();

            assertThat(project.mvn(importing("-Ddataworks.update")))
                    .contains("0 added, 1 changed, 0 removed, 0 kept, 0 left");
            assertThat(changedLines(project))
                    .containsExactly("+  - name: coupon", "+    type: VARCHAR(32)", "+    comment: 优惠码");
            assertThat(project.commit().mvn(importing("-Ddataworks.check", "deploy", "-Ddataworks.env=prod")))
                    .contains("4 applied");

            emulator.console()
                    .call(
                            "UpdateMetaEntity",
                            Map.of("Id", "custom_mysql-column:main::shop::orders:phone", "Comment", "Of the buyer"));
            project.mvn("dataworks:drift", "-Ddataworks.env=prod", "-Ddataworks.accept");
            assertThat(changedLines(project)).containsExactly("-    comment: Mobile", "+    comment: Of the buyer");

            emulator.clearCalls();
            project.commit().mvn("deploy", "dataworks:drift", "-Ddataworks.env=prod");
            assertThat(emulator.calls()).isNotEmpty().noneMatch(call -> call.isWrite());
        }
    }
}
