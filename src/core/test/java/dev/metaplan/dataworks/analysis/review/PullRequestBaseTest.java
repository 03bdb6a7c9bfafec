package dev.metaplan.dataworks.analysis.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.metaplan.dataworks.testing.Playground;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pull request's build needs a base, and the build of a branch or a tag does not. */
class PullRequestBaseTest {
    private Playground project;

    @BeforeEach
    void commit(@TempDir Path folder) {
        project = new Playground(folder)
                .write("a.yaml", "{kind: EntityType, name: api, displayName: API}")
                .commit()
                .variable("CI", "true");
    }

    @ParameterizedTest
    @CsvSource({
        "GITHUB_EVENT_NAME, pull_request",
        "GITHUB_REF, refs/pull/7/merge",
        "CI_PIPELINE_SOURCE, merge_request_event",
        "CHANGE_ID, 7",
        "BUILD_REASON, PullRequest",
        "BITBUCKET_PR_ID, 7",
        "TRAVIS_PULL_REQUEST, 7"
    })
    void aPullRequestWithNoBaseFails(String variable, String value) {
        project.variable(variable, value).variable("GITHUB_BASE_REF", "");
        assertThatThrownBy(() -> project.diff("", "")).hasMessageContainingAll(variable, "Set dataworks.base");
        assertThat(project.diff("main", "").totals()).isEqualTo("no changes");
    }

    @ParameterizedTest
    @CsvSource({"GITHUB_EVENT_NAME, push", "GITHUB_REF, refs/tags/v1", "CI_COMMIT_TAG, v1", "BRANCH_NAME, main"})
    void aBranchOrATagIsNoReview(String variable, String value) {
        project.variable(variable, value)
                .variable("TRAVIS_PULL_REQUEST", "false")
                .diff("", "");
        assertThat(project.log()).contains("no changes").doesNotContain("WARNING");
    }
}
