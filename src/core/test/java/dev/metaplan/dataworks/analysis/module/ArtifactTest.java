package dev.metaplan.dataworks.analysis.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.goal.EditorGoal;
import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.goal.PackageGoal;
import dev.metaplan.dataworks.goal.shared.EditorSettings;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.testing.Warehouses;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArtifactTest {
    /** Written by the first release that had artifacts. It is never changed. */
    private static final Path FORMAT_1 = Path.of("test/resources/artifacts/1.dataworks");

    @TempDir
    Path folder;

    private Path packaged(Playground project) {
        Path artifact = project.root().resolve("target/a.dataworks");
        new PackageGoal(project.invocation()).run(artifact);
        return artifact;
    }

    private Playground module(String name) {
        return new Playground(folder.resolve(name))
                .write("dataworks.yaml", ModulesTest.POLICY + "tasks: [{files: etl/*, database: ods}]\n")
                .write("a.yaml", ModulesTest.GOVERNANCE)
                .write("users.yaml", ModulesTest.USERS)
                .code("etl/电话.sql", "CREATE TABLE phones AS SELECT phone FROM users;\n");
    }

    private Playground dependingOn(Path artifact) {
        return new Playground(folder.resolve("user"))
                .write("dataworks.yaml", "tasks: [{files: a.sql, database: ods}]")
                .code("a.sql", "INSERT OVERWRITE DIRECTORY '/out' SELECT * FROM phones")
                .write("r.yaml", "{kind: Entity, name: sales, template: a_report}")
                .among(new Neighbours() {
                    @Override
                    public List<ModuleSource> dependencies() {
                        return List.of(new ModuleSource.Packaged("shop:app", "3", artifact));
                    }
                });
    }

    @Test
    void theSameFilesGiveTheSameBytes() {
        assertThat(packaged(module("one"))).hasSameBinaryContentAs(packaged(module("other")));
    }

    @Test
    void theFirstFormatOpensWhole() throws IOException {
        assertThat(dependingOn(FORMAT_1).findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.rule()).isEqualTo(Rule.UNCHECKED_FLOW));
        assertThat(Artifact.read(new ModuleSource.Packaged("shop:app", "3", FORMAT_1))
                        .files())
                .extracting(SourceFile::path)
                .containsExactly(
                        "shop:app/etl/电话.sql",
                        "shop:app/src/main/dataworks/a.yaml",
                        "shop:app/src/main/dataworks/dataworks.yaml",
                        "shop:app/src/main/dataworks/users.yaml");
    }

    @Test
    void aModuleThatFailsItsChecksLeavesNoArtifact() {
        Playground project = module("one");
        Path artifact = packaged(project);

        assertThatThrownBy(() -> packaged(project.code("etl/b.sql", "SELECT gone FROM users")))
                .hasMessageContaining("1 error");
        assertThat(artifact).doesNotExist();
    }

    @Test
    void aDamagedArtifactIsNamed() throws IOException {
        byte[] whole = Files.readAllBytes(FORMAT_1);
        String text = new String(whole, StandardCharsets.ISO_8859_1);
        for (String damaged : List.of(
                "",
                "<html>",
                text.substring(0, 700),
                text.substring(0, text.lastIndexOf("PK\3\4")),
                text.replace("P4", "P1"))) {
            Path file = Files.write(folder.resolve("damaged.dataworks"), damaged.getBytes(StandardCharsets.ISO_8859_1));

            assertThatThrownBy(dependingOn(file)::validate).hasMessageContaining("shop:app:3 is damaged");
        }
    }

    @Test
    void aNewerFormatAsksForANewerPlugin() throws IOException {
        Path file = folder.resolve("newer.dataworks");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("manifest.json"));
            zip.write(("{\"formatVersion\": " + (Artifact.FORMAT + 1) + "}").getBytes(UTF_8));
        }

        assertThatThrownBy(dependingOn(file)::validate).hasMessageContaining("Upgrade the plugin");
    }

    @Test
    void itHoldsNoSecretAndKeepsEveryPlace() throws IOException {
        Path artifact = packaged(module("one")
                .write("note.yaml", "# The password is Hunter2!\n")
                .code(
                        "etl/a.sql",
                        "SET fs.oss.accessKeySecret=hunter;\n-- password: hunter2\nCREATE USER me IDENTIFIED BY 'hunter'; CREATE TABLE cities AS SELECT city FROM users")
                .code(
                        "etl/b.sh",
                        "export DB_PASS=hunter\nX='hunter'\nmysql -uroot -phunter -e 'select 1'\nodpscmd -u id -p $X -e 'create table ids as select id from users'\nsqoop --password hunter\necho 'h:5432:db:me:hunter' > .pgpass")
                .code("etl/c.json", """
                {"job": {"content": [{"reader": {"name": "odpsreader", "parameter": {"accessId": "hunter", "accessKey": "hunter", "project": "ods", "table": "users", "column": ["id"]}},
                  "writer": {"name": "mysqlwriter", "parameter": {"password":
                    "hunter", "column": ["id"], "connection": [{"jdbcUrl": "jdbc:mysql://h/bi?password=hunter", "table": ["t"]}]}}}]}}"""));

        assertThat(Files.readString(artifact, StandardCharsets.ISO_8859_1)).doesNotContainIgnoringCase("hunter");
        new ImpactGoal(dependingOn(artifact).invocation(), false).run("", "");
        assertThat(new Playground(folder.resolve("user"))
                        .json("flows.json")
                        .get("edges")
                        .valueStream()
                        .map(edge -> edge.get("file").asText() + ":" + edge.get("line")))
                .contains("shop:app/etl/a.sql:3", "shop:app/etl/b.sh:4", "shop:app/etl/c.json:1");
    }

    @Test
    void anEditorIsToldOfItAndGetsItsFiles() throws IOException {
        Playground project = dependingOn(FORMAT_1.toAbsolutePath());
        new EditorGoal(project.invocation()).run("", List.of());
        EditorSettings settings = EditorSettings.read(
                project.root().resolve(EditorSettings.FOLDER).resolve(EditorSettings.FILE));

        assertThat(settings.dependencies())
                .isEqualTo(project.invocation().workspace().neighbours().dependencies());
        assertThat(settings.folderOf(settings.dependencies().get(0)).resolve("src/main/dataworks/users.yaml"))
                .content(UTF_8)
                .contains("name: users");
    }

    @Test
    void whatOnlyLooksLikeASecretStays() {
        Playground project = module("one")
                .write("source.yaml", Warehouses.declare("maxcompute/main/dw", "", "logins: token password paid"))
                .code(
                        "etl/a.sql",
                        "UPDATE dw.logins SET password=md5(token),paid=1;\r\nSELECT '😀' FROM dw.logins a JOIN other b ON a.token=b.token AND b.password=a.password")
                .code("etl/b.sh", "odpscmd -e 'select token -paid from dw.logins'");

        assertThat(Artifact.read(new ModuleSource.Packaged("shop:app", "3", packaged(project)))
                        .files())
                .extracting(SourceFile::text)
                .containsExactlyElementsOf(project.validate().files().stream()
                        .map(SourceFile::text)
                        .toList());
    }

    @Test
    void theExampleProjectComesThroughUnchanged() {
        Playground project = new Playground(folder).copyExample();

        assertThat(Artifact.read(new ModuleSource.Packaged("shop:app", "3", packaged(project)))
                        .files())
                .extracting(SourceFile::text)
                .containsExactlyElementsOf(project.validate().files().stream()
                        .map(SourceFile::text)
                        .toList());
    }
}
