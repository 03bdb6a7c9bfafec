package dev.metaplan.dataworks.remote.git;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class GitCommandTest {
    @Test
    void aGitThatCannotFetchTheLedgerIsNamed() {
        assertThatThrownBy(() -> GitCommand.requireVersion("git version 2.27.0", false))
                .hasMessageContaining("Git 2.29 or later, and this is 2.27");
        assertThatThrownBy(() -> GitCommand.requireVersion("git version 2.34.1.windows.1", true))
                .hasMessageContaining("2.36 or later in a partial clone");
        assertDoesNotThrow(() -> GitCommand.requireVersion("git version 2.29.0 (Apple Git-1)", false));
        assertDoesNotThrow(() -> GitCommand.requireVersion("git version 3.0.0", true));
    }
}
