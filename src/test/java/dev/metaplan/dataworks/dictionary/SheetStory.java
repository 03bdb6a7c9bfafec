package dev.metaplan.dataworks.dictionary;

import dev.metaplan.dataworks.goal.ExportGoal;
import dev.metaplan.dataworks.goal.ImportGoal;
import dev.metaplan.dataworks.importing.ImportMode;
import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project with one table, and the goals that take a sheet out and bring it back. */
abstract class SheetStory {
    static final String USERS = """
            kind: Table
            database: shop
            name: users
            comment: 注册客户
            columns:
              - {name: id, type: BIGINT, comment: Number}
              - {name: phone, type: TEXT}  # ask first
            """;
    static final String PHONE = "column/lake/main/shop/users/phone";

    @TempDir
    Path folder;

    Playground project;

    @BeforeEach
    void start() {
        project = new Playground(folder).write("users.yaml", USERS).write("base.yaml", """
                - {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
                - {kind: Database, type: lake, instance: main, name: shop}
                - {kind: CustomAttribute, name: pii, displayName: P, type: ENUM, valueEnums: [Public, Private], entityTypes: [custom_lake-column, maxcompute-column]}
                """);
    }

    void export(String file) {
        new ExportGoal(project.invocation()).run("", file, "", "");
    }

    void run(String file, String update, String encoding) {
        new ImportGoal(
                        project.invocation(),
                        new ImportGoal.Options("", "", "", "", "", file, "", false, "", "", encoding),
                        ImportMode.of(update, false, false, false))
                .run();
    }
}
