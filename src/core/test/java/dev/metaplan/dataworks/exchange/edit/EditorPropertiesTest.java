package dev.metaplan.dataworks.exchange.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.document.Span;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random changes to tables that are typed in random layouts. {@code -Deditor.seeds} runs more. */
class EditorPropertiesTest {
    private static final int SEEDS = Integer.getInteger("editor.seeds", 300);
    private static final SourceDirectory ROOT = new SourceDirectory(Path.of(""), "");
    private static final List<String> COLUMN_KEYS =
            List.of("name", "type", "comment", "primaryKey", "customAttributes");
    private static final List<String> TABLE_KEYS =
            List.of("kind", "database", "name", "comment", "customAttributes", "columns");
    private static final List<String> WORDS = List.of("First", "Two words", "订单", "Another one");
    private static final List<String> AWKWARD = List.of(
            "no",
            "010",
            "a: b",
            "a #b",
            "it's",
            "say \"hi\"",
            "two\nlines",
            " lead",
            "trail ",
            "- x",
            "*star",
            "{a}",
            "[a], b",
            "😀",
            "1e3",
            "null",
            "~",
            "2026-01-02",
            "back\\slash",
            "tab\there",
            "line\u2028break",
            "%",
            "@at",
            "a,b",
            "(half",
            "---",
            "\u0085",
            "<<",
            "?",
            ":");
    private static final SourceFile BASE = SourceFile.of("base.yaml", """
            - {kind: Database, type: mysql, instance: main, name: shop, external: true}
            - {kind: CustomAttribute, name: pii, displayName: P, type: TEXT, entityTypes: ["*-table", "*-column"]}
            """);

    /** The tables before and after, of which the first is never changed and so shows how the file is typed. */
    private static final class Tables {
        private final Random random;
        private final List<String> texts;
        private final List<Mapping> before = new ArrayList<>();
        private final List<Mapping> after = new ArrayList<>();
        private final Map<String, Map<String, String>> renames = new HashMap<>();
        private int names;

        Tables(long seed, List<String> texts, boolean removesNoted) {
            this.random = new Random(seed);
            this.texts = texts;
            before.add(table("first", List.of(column("a", true), column("b", true)), true));
            after.add(before.get(0));
            for (int i = 1 + random.nextInt(3); i > 0; i--) {
                List<Mapping> columns = IntStream.rangeClosed(0, 1 + random.nextInt(5))
                        .mapToObj(any -> column((random.nextInt(3) == 0 ? "noted" : "c") + names++, false))
                        .toList();
                before.add(table("t" + i, columns, false));
                if (random.nextInt(8) > 0) {
                    after.add(changed(before.get(before.size() - 1), removesNoted));
                }
            }
        }

        private Node text(boolean certain) {
            return certain || random.nextBoolean() ? Scalar.of(texts.get(random.nextInt(texts.size()))) : Scalar.ABSENT;
        }

        private Node attributes(boolean certain) {
            Mapping values = Mapping.empty().with("pii", text(certain));
            return values.isEmpty() ? Scalar.ABSENT : values;
        }

        private Mapping column(String name, boolean full) {
            return Mapping.empty()
                    .with("name", name)
                    .with("type", List.of("INT", "BIGINT", "DECIMAL(10,2)").get(random.nextInt(3)))
                    .with("comment", text(full))
                    .with("primaryKey", random.nextInt(4) == 0 ? Scalar.of(true) : Scalar.ABSENT)
                    .with("customAttributes", attributes(full));
        }

        private Mapping table(String name, List<Mapping> columns, boolean full) {
            return Mapping.empty()
                    .with("kind", "Table")
                    .with("database", "shop")
                    .with("name", name)
                    .with("comment", text(full))
                    .with("columns", Sequence.of(columns));
        }

        private Mapping changed(Mapping table, boolean removesNoted) {
            List<Node> columns = new ArrayList<>();
            Map<String, String> renamed = renames.computeIfAbsent(table.text("name"), any -> new HashMap<>());
            for (Node column : table.get("columns").items()) {
                boolean noted = column.text("name").startsWith("noted");
                Mapping fresh = column("new" + names++, false);
                String key = COLUMN_KEYS.get(random.nextInt(COLUMN_KEYS.size()));
                switch (random.nextInt(5)) {
                    case 0 -> columns.add(noted && !removesNoted ? column : fresh);
                    case 1 -> columns.addAll(random.nextBoolean() ? List.of(column, fresh) : List.of(fresh, column));
                    case 2, 3 -> {
                        columns.add(
                                noted && key.equals("name")
                                        ? column
                                        : inOrder(column.asMapping().with(key, fresh.get(key)), COLUMN_KEYS));
                        if (key.equals("name") && !noted) {
                            renamed.put(fresh.text("name"), column.text("name"));
                        }
                    }
                    default -> columns.add(column);
                }
            }
            if (random.nextInt(3) == 0) {
                Collections.shuffle(columns, random);
            }
            return inOrder(table.with("columns", Sequence.of(columns)).with("comment", text(false)), TABLE_KEYS);
        }

        private static Mapping inOrder(Mapping mapping, List<String> keys) {
            return new Mapping(
                    mapping.entries().stream()
                            .sorted(comparing(entry -> keys.indexOf(entry.key())))
                            .toList(),
                    Span.NONE);
        }
    }

    private static Project load(SourceFile file) {
        return new Workspace().load(ROOT, List.of(BASE, file), Environment.LOCAL);
    }

    private static Map<Address, Node> specs(Project project) {
        return project.estate(Environment.LOCAL).all("table").stream()
                .collect(toMap(Resource::address, Resource::spec));
    }

    private static Rewrite edit(SourceFile file, Map<Address, Node> wanted, Tables tables) {
        Project project = load(file);
        List<Revision> revisions = specs(project).keySet().stream()
                .map(address -> new Revision(
                        Environment.LOCAL,
                        address,
                        wanted.getOrDefault(address, Scalar.ABSENT),
                        address,
                        tables.renames.getOrDefault(address.name(), Map.of())))
                .toList();
        return new Editor(new Workspace(), ROOT, project).prepare(revisions);
    }

    /** The edited text, once it is known to load to the intended values and to need no second edit. */
    private static String edited(String typed, Layout layout, Tables tables) {
        SourceFile file = SourceFile.of(layout.json ? "t.json" : "t.yaml", typed);
        Map<Address, Node> wanted = specs(load(SourceFile.of("wanted.json", Json.write(Sequence.of(tables.after)))));
        Rewrite rewrite = edit(file, wanted, tables);
        assertThat(rewrite.left()).as(typed).isEmpty();
        SourceFile result = rewrite.files().isEmpty()
                ? file
                : rewrite.files().get(0).after().orElseThrow();
        assertThat(specs(load(result))).as(typed).isEqualTo(wanted);
        assertThat(edit(result, wanted, tables).files()).isEmpty();
        return new String(result.content(), UTF_8);
    }

    @Test
    void theResultIsWhatTheSameAuthorWouldHaveTyped() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var tables = new Tables(seed, WORDS, false);
            var layout = new Layout(seed, false);
            if (tables.after.size() == tables.before.size()) {
                assertThat(edited(layout.file(tables.before), layout, tables))
                        .as("seed " + seed)
                        .isEqualTo(layout.file(tables.after));
            }
        }
    }

    @Test
    void anyTextSurvivesAnyMixOfStylesAndSoDoTheComments() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var tables = new Tables(seed, AWKWARD, true);
            var layout = new Layout(seed, true);
            String typed = layout.file(tables.before);
            String result = edited(typed, layout, tables);
            Set<String> staying =
                    tables.after.stream().map(table -> table.text("name")).collect(toSet());
            tables.before.stream()
                    .filter(table -> staying.contains(table.text("name")))
                    .flatMap(table -> table.get("columns").items().stream())
                    .map(column -> "above " + column.text("name"))
                    .filter(typed::contains)
                    .forEach(note -> assertThat(result).as(typed).contains(note));
            assertThat(result).startsWith(typed.substring(0, typed.indexOf("first")));
            assertThat(result.replace("\r\n", "").contains("\n"))
                    .isEqualTo(typed.replace("\r\n", "").contains("\n"));
        }
    }
}
