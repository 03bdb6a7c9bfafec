package dev.metaplan.dataworks.analysis.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions in the dialects that sources speak. */
class ConditionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "dt > DATEADD(d, -1, GETDATE())",
                "dt < UTC_TIMESTAMP AND ORA_ROWSCN > 1",
                "dt = convert(now(), date)",
                "dt = 'it\\'s'",
                "dt = 'C:\\'",
                "dt MOD 2 = 0",
                "dt = binary 'a'",
                "dt = 1 || dt = 2",
                "dt = 'p_${bizdate}' AND col_${n} = ${n}_col",
                "dt > $bizdate -- yesterday",
                "dt > $[yyyymmdd-1] AND dt > now() - INTERVAL ${n} DAY"
            })
    void namesOnlyItsColumn(String text) {
        assertThat(Condition.parse(text)).isEqualTo(new Condition(true, List.of("dt")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dt > 0; garbage", "dt >", "WHERE dt > 0", "dt = 'open"})
    void doesNotParse(String text) {
        assertThat(Condition.parse(text).parses()).isFalse();
    }

    @Test
    void whatTheLibraryCannotWalkIsLetThrough() {
        assertThat(Condition.parse("TRIM(LEADING FROM dt) = '1'").parses()).isTrue();
    }
}
