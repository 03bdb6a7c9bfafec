package dev.metaplan.dataworks.analysis.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.testing.Git;
import dev.metaplan.dataworks.testing.Playground;
import dev.metaplan.dataworks.text.finding.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repositories as people and CI make them, made by the real git. */
class RepositoriesTest {
    private static final String TYPE =
            "kind: EntityType\nname: report\ndisplayName: Report\ndescription: |\n  Two\n  lines\n";
    private static final List<String> THE_BRANCHS_CHANGE = List.of("update entity/report/sales");

    @TempDir
    Path folder;

    private static String entity(String name, String comment) {
        return "kind: Entity\ntype: report\nname: " + name + "\ncomment: " + comment + "\n";
    }

    /** The branch {@code feature} edits one entity, and {@code main} has since gained another. */
    private Playground origin() {
        var origin = new Playground(folder.resolve("origin"))
                .write("types/report.yaml", TYPE)
                .write("销售 报表/sales.yaml", entity("sales", "Old"))
                .commit();
        origin.git().run("config", "uploadpack.allowFilter", "true");
        origin.git().run("branch", "feature");
        origin.write("later.yaml", entity("later", "On main")).commit().git().run("switch", "--quiet", "feature");
        return origin.edit("销售 报表/sales.yaml", "Old", "Newer")
                .commit()
                .edit("销售 报表/sales.yaml", "Newer", "New")
                .commit();
    }

    private Playground cloneOf(Playground origin, String... options) {
        Path clone = folder.resolve("clone");
        new Git(folder)
                .run(Stream.of(
                                List.of("clone", "--quiet"),
                                List.of(options),
                                List.of(origin.root().toUri().toString(), clone.toString()))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        return new Playground(clone);
    }

    private static List<String> changes(Playground project, String base) {
        project.diff(base, "");
        return project.changes("diff.json");
    }

    /** Runs the command that a failure gives. */
    private static void mend(Playground project, String base, String cause) {
        Throwable failure = org.assertj.core.api.Assertions.catchThrowable(() -> project.diff(base, ""));
        assertThat(failure)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(cause)
                .hasMessageContaining("Run: git ");
        project.git().run(failure.getMessage().replaceFirst(".*Run: git ", "").split(" "));
    }

    @Test
    void comparesWithTheMergeBase() {
        Playground origin = origin();
        assertThat(changes(origin, "main")).isEqualTo(THE_BRANCHS_CHANGE);
        assertThat(origin.json("diff.json").at("/changes/0/fields/0/before").asText())
                .isEqualTo("Old");
        assertThat(changes(origin, "")).isEmpty();
    }

    private Playground moduleAt(String path, String artifactId) {
        return new Playground(folder.resolve(path))
                .code(
                        "pom.xml",
                        "<project><parent><artifactId>shop</artifactId></parent><artifactId> " + artifactId
                                + " </artifactId></project>")
                .artifactId(artifactId)
                .write("a.yaml", TYPE + "---\n" + entity("sales", "Old") + "---\n" + entity("gone", "Old"));
    }

    @Test
    void aModuleThatWasMovedIsComparedWithWhatItWas() {
        var git = new Playground(folder).code("README.md", "").commit().git();
        moduleAt("a/other", "other").write("b.yaml", entity("others", "Old"));
        moduleAt("b/old", "shop");
        git.commitAll();
        git.run("rm", "-r", "--quiet", "a");
        git.run("mv", "b/old", "new");
        var moved = new Playground(folder.resolve("new")).edit("a.yaml", "name: gone", "name: fresh");

        assertThatThrownBy(() -> moved.diff("", "")).hasMessageContaining("would refuse 1 change");

        assertThat(moved.changes("diff.json"))
                .containsExactly("create entity/report/fresh", "delete entity/report/gone");
        assertThat(moved.log()).contains("The files were moved from 'b/old/src/main/dataworks'.");
        assertThat(changes(moved.artifactId("third"), ""))
                .allMatch(change -> change.startsWith("create"))
                .hasSize(3);
    }

    @Test
    void aSourceDirectoryThatWasMovedIsFoundByItsProjectFile() {
        Playground project = moduleAt("", "shop")
                .write("dataworks.yaml", "environments: {prod: {region: cn-shanghai}}")
                .commit();
        project.git().run("mv", Playground.SOURCES, "metadata");
        project.commit().git().run("mv", "metadata", Playground.SOURCES);

        assertThat(changes(project, "")).isEmpty();
        assertThat(project.log())
                .contains("moved from 'metadata'. The ledger will refuse a deploy unless ledger.name changes too.");
    }

    @Test
    void worksOnADetachedHead() {
        Playground origin = origin();
        origin.git().run("checkout", "--quiet", "--detach");
        assertThat(changes(origin, "main")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "CHANGE_TARGET"})
    void takesTheTargetBranchFromCi(String variable) {
        Playground clone = cloneOf(origin()).variable(variable, "main");
        clone.git().run("branch", "main", "HEAD");
        assertThat(changes(clone, "")).isEqualTo(THE_BRANCHS_CHANGE);
        assertThat(changes(clone, "HEAD")).isEmpty();
    }

    @Test
    void aPushBuildOnGitHubNamesNoTarget() {
        assertThat(changes(origin().variable("GITHUB_BASE_REF", ""), "")).isEmpty();
    }

    @Test
    void fallsBackOnTheCommitThatGitLabOffers() {
        Playground origin = origin();
        Playground clone = cloneOf(origin, "--single-branch")
                .variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main")
                .variable("CI_MERGE_REQUEST_DIFF_BASE_SHA", origin.git().run("merge-base", "main", "feature"));
        assertThat(changes(clone, "")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void findsAProjectInASubfolder() {
        Git root = Git.init(folder);
        var project = new Playground(folder.resolve("data/元数据"))
                .write("a.yaml", TYPE)
                .write("b.yaml", entity("sales", "Old"));
        new Playground(folder.resolve("data/other")).write("c.yaml", entity("other", "Not ours"));
        root.commitAll();
        assertThat(changes(project.edit("b.yaml", "Old", "New"), "")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void worksInALinkedWorktree() {
        origin().git()
                .run(
                        "worktree",
                        "add",
                        "--quiet",
                        "-b",
                        "linked",
                        folder.resolve("linked").toString());
        assertThat(changes(new Playground(folder.resolve("linked")), "main")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void worksInASubmodule() {
        Playground origin = origin();
        Git.init(folder.resolve("outer"))
                .run("submodule", "--quiet", "add", origin.root().toString(), "metadata");
        assertThat(changes(new Playground(folder.resolve("outer/metadata")), "origin/main"))
                .isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void convertedLineEndingsAreNoChange() {
        Playground clone = cloneOf(origin(), "--config", "core.autocrlf=true");
        assertThat(clone.read("types/report.yaml")).contains("\r\n");
        assertThat(changes(clone, "main")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void everythingIsNewBeforeTheFirstCommit() {
        Git.init(folder);
        assertThat(changes(new Playground(folder).write("a.yaml", TYPE), ""))
                .containsExactly("create entity-type/report");
    }

    @Test
    void everythingIsNewWhereTheBaseLacksTheDirectory() {
        Git.init(folder).commitAll();
        assertThat(changes(new Playground(folder).write("a.yaml", TYPE), "main"))
                .containsExactly("create entity-type/report");
    }

    @Test
    void passesOutsideARepositoryUnlessABaseIsNamed() {
        var project = new Playground(folder).write("a.yaml", TYPE);
        assertThat(changes(project, "")).isEmpty();
        assertThat(project.log()).contains("not in a Git repository");
        assertThatThrownBy(() -> project.diff("main", ""))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("cannot be found");
        assertThat(folder.resolve("target/dataworks/diff.json")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nosuch", "main^{", "0123456789012345678901234567890123456789", "a b"})
    void aBaseThatIsNotThereIsAnError(String base) {
        assertThatThrownBy(() -> origin().diff(base, ""))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("is not in this clone");
    }

    @Test
    void anUnrelatedBaseIsAnError() {
        Playground origin = origin();
        origin.git().run("checkout", "--quiet", "--orphan", "island");
        assertThatThrownBy(() -> origin.commit().diff("main", "")).hasMessageContaining("no history in common");
    }

    @Test
    void saysHowToMendAShallowCloneWithoutTheBranch() {
        Playground clone = cloneOf(origin(), "--depth=1").variable("GITHUB_BASE_REF", "main");
        mend(clone, "", "named by GITHUB_BASE_REF, is not in this shallow clone");
        assertThat(changes(clone, "")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void saysHowToMendAShallowCloneWithoutTheMergeBase() {
        Playground clone = cloneOf(origin(), "--depth=1", "--no-single-branch");
        mend(clone, "origin/main", "does not reach the commit");
        assertThat(changes(clone, "origin/main")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void saysHowToMendAPartialClone() {
        Playground clone = cloneOf(origin(), "--filter=blob:none");
        mend(clone, "main", "partial clone");
        assertThat(changes(clone, "main")).isEqualTo(THE_BRANCHS_CHANGE);
    }

    @Test
    void namesASha256Repository() {
        Git git = Git.init(folder, "--object-format=sha256");
        var project = new Playground(folder).write("a.yaml", TYPE);
        git.commitAll();
        assertThat(project.validate().findings()).isEmpty();
        assertThatThrownBy(() -> project.diff("", ""))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("SHA-256")
                .hasMessageContaining("git fast-export");
    }

    @Test
    void filesLeftOutByASparseCheckoutAreNotDeleted() {
        Playground clone = cloneOf(origin());
        clone.git().run("sparse-checkout", "set", "--cone", "--no-sparse-index", Playground.SOURCES + "/销售 报表");
        assertThat(clone.file("types/report.yaml")).doesNotExist();

        assertThat(changes(clone, "main")).isEqualTo(THE_BRANCHS_CHANGE);
        clone.delete("销售 报表/sales.yaml").diff("", "delete:**");
        assertThat(clone.changes("diff.json")).containsExactly("delete entity/report/sales");
    }

    @Test
    void saysHowToMendASparseIndex() {
        Playground clone = cloneOf(origin());
        clone.git().run("sparse-checkout", "set", "--cone", "--sparse-index", Playground.SOURCES + "/销售 报表");
        mend(clone, "main", "sparse checkout");
        assertThat(changes(clone, "main")).isEqualTo(THE_BRANCHS_CHANGE);
    }
}
