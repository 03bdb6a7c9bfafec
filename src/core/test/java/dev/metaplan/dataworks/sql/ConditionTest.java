package dev.metaplan.dataworks.sql;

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
                "CONVERT(dt USING utf8) > TIMESTAMP WITH TIME ZONE '2024-01-31'",
                "t.dt(+) = :day AND `dt` <=> @day",
                "[dt] >= CONVERT(varchar(10), GETDATE(), 120)",
                "dt::date BETWEEN DATE '2024-01-01' AND CURRENT DATE",
                "dt > {d '2024-01-31'} # since then",
                "EXTRACT(epoch FROM dt) > .5 AND CAST(dt AS bigint) IS NOT NULL",
                "dt > now() - INTERVAL '1' DAY(3) TO SECOND",
                "CASE WHEN dt NOT LIKE 'a!%' ESCAPE '!' THEN 1 ELSE 0 END = 1",
                "dt NOT IN (SELECT other FROM u) OR dt = \"text\"",
                "dt ->> 'a' = ANY (ARRAY['x', 'y'])",
                "TRIM(LEADING FROM dt) = _utf8'1'",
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
    @ValueSource(
            strings = {
                "dt > 0; garbage",
                "dt >",
                "WHERE dt > 0",
                "dt = 'open",
                "dt = 1 AND",
                "(dt = 1",
                "dt = 1)",
                "dt 1",
                "dt BETWEEN 1",
                "dt IS",
                "dt = 1 ORDER BY dt",
                "CASE WHEN dt THEN 1",
                "f(dt 1) = 2"
            })
    void doesNotParse(String text) {
        assertThat(Condition.parse(text).parses()).isFalse();
    }

    @Test
    void whatIsNestedTooDeeplyIsLetThrough() {
        assertThat(Condition.parse("(".repeat(5000) + "dt" + ")".repeat(5000)))
                .isEqualTo(new Condition(true, List.of()));
    }

    @Test
    void aKeywordMayBeAColumn() {
        assertThat(Condition.parse("interval IS NULL OR `day` > 1 OR map < 3 OR b = 1 OR b = 2")
                        .columns())
                .containsExactly("interval", "day", "map", "b");
    }
}
