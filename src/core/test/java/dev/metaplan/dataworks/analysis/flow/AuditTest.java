package dev.metaplan.dataworks.analysis.flow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.exchange.sheet.SheetFormat;
import dev.metaplan.dataworks.exchange.sheet.Xlsx;
import dev.metaplan.dataworks.goal.AuditGoal;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.testing.Warehouses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
    private static final String POLICY =
            TaskPolicyTest.settings("never: [table/maxcompute/main/ads/**], masks: [sha2]");

    @TempDir
    Path folder;

    private Playground project;

    @BeforeEach
    void start() {
        project = new Playground(folder)
                .write("t.yaml", TaskPolicyTest.TABLES.replace("Only the area code", "'=1+1 | <b>'"))
                .write(
                        "dataworks.yaml",
                        POLICY.replace(
                                "conventions: {",
                                "conventions: {waive: [{rule: forbidden-flow, address: task/etl/old.sql, reason: Ends in May}], "))
                .code("etl/mid.sql", "INSERT INTO mid\nSELECT trim(phone), sha2(phone, 256) FROM users")
                .code("etl/leak.sql", "INSERT INTO ads.report SELECT a, a FROM mid")
                .code("etl/old.sql", "CREATE TABLE ads.old AS SELECT phone FROM users")
                .code("etl/score.py", "o.get_table('mid')");
    }

    private List<String> cells() throws IOException {
        List<String> rows = new ArrayList<>();
        new Xlsx()
                .read(
                        folder.resolve("target/dataworks/audit.xlsx"),
                        line -> true,
                        line -> rows.add(line.sheet() + ": "
                                + line.cells().stream()
                                        .map(SheetFormat.Cell::text)
                                        .collect(joining(" | "))
                                        .replace("column/maxcompute/main/", "")));
        return rows;
    }

    @Test
    void answersWhileThePolicyIsBroken() throws IOException {
        new AuditGoal(project.invocation(), false).run("", "");

        assertThat(cells())
                .contains(
                        "Classified columns: dw/users/phone | pii P4 | 3 | 2",
                        "Where they go: dw/users/phone | pii P4 | ads/report/a | forbidden | transformation | dw/users/phone -> task/etl/mid.sql:2 -> dw/mid/a -> task/etl/leak.sql:1 -> ads/report/a",
                        "Where they go: dw/users/phone | pii P4 | ads/old/phone | forbidden, waived | identity | dw/users/phone -> task/etl/old.sql:1 -> ads/old/phone",
                        "Masks: dw/users/phone | dw/users/phone | dw/mid/b | sha2 | etl/mid.sql:2",
                        "Declassified: ads/report/b | pii | =1+1 | <b> | src/main/dataworks/t.yaml:13",
                        "Waivers: forbidden-flow | task/etl/old.sql | Ends in May | src/main/dataworks/dataworks.yaml:2");
        assertThat(cells())
                .filteredOn(row -> row.startsWith("Not read: task/"))
                .singleElement()
                .asString()
                .startsWith("Not read: task/etl/score.py")
                .endsWith("dw/mid/a");
        assertThat(project.report("audit.md"))
                .contains("Places that they reach: 3, of which forbidden: 2.", "=1+1 &#124; \\<b\\>");
    }

    @Test
    void withNoPolicyItFollowsEveryEnum() throws IOException {
        project.write("dataworks.yaml", POLICY.lines().findFirst().orElseThrow());
        new AuditGoal(project.invocation(), false).run("", "");

        assertThat(cells()).contains("Classified columns: dw/users/phone | pii P4 | 4 | 0");
        assertThatThrownBy(() -> new AuditGoal(project.invocation(), false).run("", "pi"))
                .hasMessageContaining("Did you mean 'pii'?");
    }

    @Test
    void impactOnAnAttributeListsItsColumns() {
        new ImpactGoal(project.invocation(), false).run("", "pii");

        assertThat(project.log()).contains("column/maxcompute/main/dw/users/phone (pii: P4)");
    }

    @Test
    void impactOnAColumnWithManyDependantsOpensWithASummary() {
        String[] tables = IntStream.range(0, 250)
                .mapToObj(n -> "r_" + Integer.toString(n + 370, 36).replaceAll("\\d", "x$0y") + ": a b")
                .toArray(String[]::new);
        project.write("dataworks.yaml", POLICY.lines().findFirst().orElseThrow())
                .write(
                        "bi.yaml",
                        "{kind: CustomAttribute, name: data_owner, displayName: Owner, entityTypes: ['*-table'], type: TEXT, external: true}\n---\n"
                                + Warehouses.declare(
                                        "maxcompute/main/bi", "customAttributes: {data_owner: finance}", tables));
        Stream.of(tables)
                .map(table -> table.split(":", -1)[0])
                .forEach(name ->
                        project.code("etl/" + name + ".sql", "INSERT INTO bi." + name + " SELECT id, id FROM users"));
        new ImpactGoal(project.invocation(), false).run("", "users.id");

        assertThat(project.log()).contains("finance: tables 250, columns 500");
        assertThat(project.report("impact.md"))
                .containsSubsequence(
                        "### By owner",
                        "| finance | 250 | 500 |",
                        "### By table",
                        "### Downstream",
                        "dw to bi: 250 tables");
    }
}
