package dev.metaplan.dataworks.analysis.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What templates and forEach make, judged against the same resources written out. */
class ExpansionTest {
    private static final String FOUNDATION = """
            - {kind: EntityType, name: lake-table, displayName: Lake, extend: TABLE}
            - {kind: EntityType, name: api, displayName: API, attributeDefs: [{name: a, type: STRING}, {name: b, type: STRING}]}
            - {kind: Database, type: lake, instance: main, name: shop}
            """;
    private static final String SETTINGS = """
            vars: {shards: 0..1, teams: [red, blue]}
            environments:
              dev: {region: cn-hangzhou}
              prod: {region: cn-shanghai, vars: {shards: 0..2}}
            """;

    private static Project load(String name, String text) {
        return Sources.load(List.of(
                SourceFile.of("dataworks.yaml", SETTINGS),
                SourceFile.of("base.yaml", FOUNDATION),
                SourceFile.of(name, text)));
    }

    private static void assertSame(String name, String brief, String spelt) {
        Project expanded = load(name, brief);
        Project plain = load("plain.yaml", spelt);
        assertThat(Sources.describe(expanded.findings()) + Sources.describe(plain.findings()))
                .isEmpty();
        for (String environment : List.of("dev", "prod")) {
            assertThat(expanded.estate(environment).all())
                    .as(environment)
                    .containsExactlyInAnyOrderElementsOf(
                            plain.estate(environment).all());
        }
    }

    @Test
    void ownValuesWinMappingsMergeAndNullRemoves() {
        assertSame("a.yaml", """
                - {kind: Template, name: t, values: {type: api, comment: Shared, attributes: {a: one, b: two}}}
                - {kind: Entity, template: t, name: x, Comment: Own, attributes: {b: three}}
                - {kind: Entity, template: t, name: y, comment: null, attributes: {a: null}}
                """, """
                - {kind: Entity, type: api, name: x, comment: Own, attributes: {a: one, b: three}}
                - {kind: Entity, type: api, name: y, attributes: {b: two}}
                """);
    }

    @Test
    void columnsMergeByNameWithTheTemplatesFirstAndOtherListsAreReplaced() {
        assertSame("a.json", """
                [{"kind": "Template", "name": "t", "values": {"database": "shop", "environments": ["dev", "prod"],
                   "columns": [{"name": "id", "type": "INT"}, {"name": "at", "type": "DATE", "comment": "When"}]}},
                 {"kind": "Table", "template": "t", "name": "x", "environments": ["prod"],
                   "columns": [{"name": "own", "type": "INT"}, {"name": "at", "type": "DATETIME"}]}]
                """, """
                kind: Table
                database: shop
                name: x
                environments: [prod]
                columns: [{name: id, type: INT}, {name: at, type: DATETIME, comment: When}, {name: own, type: INT}]
                """);
    }

    @Test
    void theLaterTemplateWinsAlsoWhereTwoShareAParent() {
        assertSame("a.yaml", """
                - {kind: Template, name: root, values: {type: api, comment: Root, attributes: {a: root}}}
                - {kind: Template, name: left, template: root, values: {comment: Left, attributes: {b: left}}}
                - {kind: Template, name: right, template: root, values: {comment: Right}}
                - {kind: Entity, template: [left, right], name: x}
                """, "{kind: Entity, type: api, name: x, comment: Right, attributes: {a: root, b: left}}");
    }

    @Test
    void aLaterNameUsesAnEarlierOneAndARangeKeepsItsWidth() {
        assertSame("a.yaml", """
                kind: Entity
                type: api
                forEach: {s: [{db: 0, of: 008..009}, {db: 1, of: 010..010}], n: "${each.s.of}"}
                name: e${each.s.db}_${each.n}
                """, """
                - {kind: Entity, type: api, name: e0_008}
                - {kind: Entity, type: api, name: e0_009}
                - {kind: Entity, type: api, name: e1_010}
                """);
    }

    @Test
    void aVariableHoldsARangeOrAListForEachEnvironment() {
        assertSame("a.yaml", """
                - {kind: Template, name: sharded, values: {forEach: {n: "${var.shards}"}, type: api}}
                - {kind: Entity, template: sharded, name: "s${each.n}"}
                - {kind: Entity, type: api, forEach: {team: "${var.teams}"}, name: "${each.team}", comment: "$${var.team}"}
                """, """
                - {kind: Entity, type: api, name: s0}
                - {kind: Entity, type: api, name: s1}
                - {kind: Entity, type: api, name: s2, environments: [prod]}
                - {kind: Entity, type: api, name: red, comment: "$${var.team}"}
                - {kind: Entity, type: api, name: blue, comment: "$${var.team}"}
                """);
    }

    @Test
    void anEscapedItemIsItsText() {
        Project project = load(
                "a.yaml", "{kind: Entity, type: api, forEach: {n: [a]}, name: '${each.n}', comment: '$${each.n}'}");
        assertThat(project.findings()).isEmpty();
        assertThat(project.estate("dev").all("entity").get(0).spec().text("comment"))
                .isEqualTo("${each.n}");
    }

    @Test
    void anItemHoldsAWholeListAndSaysWhereItsResourceExists() {
        assertSame("a.yaml", """
                kind: Table
                database: shop
                forEach:
                  t:
                    - {name: x, in: [dev], columns: [{name: a, type: INT}]}
                    - {name: y, in: [prod], columns: [{name: b, type: DATE}]}
                name: ${each.t.name}
                environments: ${each.t.in}
                columns: ${each.t.columns}
                """, """
                - {kind: Table, database: shop, name: x, environments: [dev], columns: [{name: a, type: INT}]}
                - {kind: Table, database: shop, name: y, environments: [prod], columns: [{name: b, type: DATE}]}
                """);
    }

    @Test
    void aMistakeIsOneFindingWithEveryAddress() {
        List<Finding> findings = load("a.yaml", """
                kind: Entity
                type: api
                forEach: {n: 00..63}
                name: e${each.n}
                coment: Misspelt
                """).findings();

        assertThat(findings).hasSize(1);
        assertThat(findings.get(0).at().line()).isEqualTo(5);
        assertThat(findings.get(0).addresses()).hasSize(64);
        assertThat(findings.get(0).message()).contains("entity/api/e{00..63}");
    }
}
