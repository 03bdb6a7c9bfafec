package dev.metaplan.dataworks.exchange.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.analysis.load.Workspace;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.ParsedFile;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Tables with comments in random places get random changes. Each comment says what it is about and where it stands, so the
 * result is judged from its lines alone. {@code -Deditor.seeds} runs more.
 */
class CommentPropertiesTest {
    private static final int SEEDS = Integer.getInteger("editor.seeds", 300);
    private static final SourceDirectory ROOT = new SourceDirectory(Path.of(""), "");
    private static final SourceFile BASE = SourceFile.of("base.yaml", """
            - {kind: Database, type: mysql, instance: main, name: shop, external: true}
            - {kind: CustomAttribute, name: pii, displayName: P, type: TEXT, entityTypes: ["*-column"]}
            """);
    private static final Pattern COMMENT = Pattern.compile("# (above|after|below|loose) (\\w+) in (\\w*) \\d+;");

    /** Types a file. Tables are called t1, columns c2, and the values of a column's keys n3 and p4. */
    private static final class Author {
        private final Random random;
        private final StringBuilder text = new StringBuilder();
        private int numbers;

        Author(Random random) {
            this.random = random;
        }

        /** It is about the node that holds the subject, and goes when the node of that or of the owner goes. */
        private String comment(String side, String subject, String owner) {
            return "# " + side + " " + subject + " in " + owner + " " + numbers++ + ";";
        }

        private void maybe(String indentation, String side, String subject, String owner) {
            while (random.nextInt(4) == 0) {
                text.append(indentation).append(comment(side, subject, owner)).append('\n');
            }
        }

        private void loose(String indentation, String owner) {
            if (random.nextInt(6) == 0) {
                text.append('\n')
                        .append(indentation)
                        .append(comment("loose", "none", owner))
                        .append("\n\n");
            }
        }

        private void line(String content, String side, String subject, String owner) {
            text.append(content)
                    .append(random.nextInt(3) == 0 ? "  " + comment(side, subject, owner) : "")
                    .append('\n');
        }

        String file() {
            boolean asList = random.nextInt(3) == 0;
            boolean ended = true;
            for (int i = 0, tables = 1 + random.nextInt(3); i < tables; i++) {
                loose("", "");
                if (!asList && (i > 0 || random.nextBoolean())) {
                    text.append(ended && random.nextInt(3) == 0 ? "%YAML 1.2\n" : "");
                    line("---", "loose", "none", "");
                }
                table(asList ? "- " : "", "t" + numbers++);
                ended = !asList && random.nextInt(4) == 0;
                if (ended) {
                    line("...", "loose", "none", "");
                }
            }
            loose("", "");
            String typed = random.nextInt(4) == 0 ? text.toString().stripTrailing() : text.toString();
            return typed.replace("\n", random.nextBoolean() ? "\n" : "\r\n");
        }

        private void table(String dash, String name) {
            String indentation = " ".repeat(dash.length());
            maybe("", "above", name, "");
            line(dash + "name: " + name, "after", name, name);
            text.append(indentation).append("kind: Table\n");
            boolean flow = random.nextInt(3) == 0;
            line(indentation + "columns:" + (flow ? " [" : ""), "loose", "none", name);
            String inner = indentation + (flow || random.nextBoolean() ? "  " : "");
            for (int left = random.nextInt(4); left >= 0; left--) {
                String column = "c" + numbers++;
                loose(inner, name);
                maybe(inner, "above", column, name);
                if (flow || random.nextBoolean()) {
                    String comma = flow && (left > 0 || random.nextBoolean()) ? "," : "";
                    line(
                            inner + (flow ? "" : "- ") + "{name: " + column + ", type: 'A #1'}" + comma,
                            "after",
                            column,
                            name + "_" + column);
                } else {
                    column(inner, column, name);
                }
            }
            loose(inner, name);
            if (flow) {
                line(inner + "]", "loose", "none", name);
            }
            line(indentation + "database: shop", "loose", "none", name);
        }

        private void column(String indentation, String name, String table) {
            String owner = table + "_" + name;
            String inner = indentation + "  ";
            line(indentation + "- name: " + name, "after", name, owner);
            if (random.nextBoolean()) {
                String note = "n" + numbers++;
                maybe(inner, "above", note, owner);
                line(inner + "comment: " + note, "after", note, owner + "_" + note);
            }
            if (random.nextBoolean()) {
                String level = "p" + numbers++;
                line(inner + "customAttributes:", "loose", "none", owner);
                maybe(inner + "  ", "above", level, owner);
                line(inner + "  pii: " + level, "after", level, owner + "_" + level);
            }
            text.append(inner).append("type: |-\n").append(inner).append("  # text\n");
            maybe(inner, "below", name, table);
        }
    }

    private static Node changed(Node table, Random random) {
        List<Node> columns = new ArrayList<>();
        int added = 0;
        for (Node column : table.get("columns").items()) {
            Mapping fresh = Mapping.empty().with("name", "new" + added++).with("type", "INT");
            Mapping old = column.asMapping();
            switch (random.nextInt(9)) {
                case 0, 1 -> columns.addAll(random.nextBoolean() ? List.of() : List.of(fresh));
                case 2 -> columns.addAll(random.nextBoolean() ? List.of(old, fresh) : List.of(fresh, old));
                case 3 -> columns.add(old.with("comment", Scalar.ABSENT));
                case 4 -> columns.add(old.with("customAttributes", Scalar.ABSENT));
                case 5 -> columns.add(old.with("primaryKey", Scalar.of(true)).with("type", "INT"));
                default -> columns.add(old);
            }
        }
        if (random.nextBoolean()) {
            Collections.shuffle(columns, random);
        }
        return random.nextInt(4) == 0
                ? Scalar.ABSENT
                : table.asMapping()
                        .with("columns", Sequence.of(columns))
                        .with("comment", random.nextBoolean() ? Scalar.of("New") : Scalar.ABSENT);
    }

    @Test
    void everyCommentOutsideARemovedNodeSurvivesBesideTheSameNode() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed * 7919L);
            String typed = new Author(random).file();
            Project project =
                    new Workspace().load(ROOT, List.of(BASE, SourceFile.of("t.yaml", typed)), Environment.LOCAL);
            List<Revision> revisions = project.estate(Environment.LOCAL).all("table").stream()
                    .map(table -> Revision.of(Environment.LOCAL, table.address(), changed(table.spec(), random)))
                    .toList();
            Rewrite rewrite = new Editor(new Workspace(), ROOT, project).prepare(revisions);
            String result = rewrite.files().isEmpty()
                    ? typed
                    : rewrite.files().get(0).after().map(SourceFile::text).orElse("");

            String story = "seed " + seed + "\n" + typed + "\n=====\n" + result;
            assertThat(revisions).as(story).isNotEmpty();
            assertThat(rewrite.left()).as(story).isEmpty();
            assertThat(ParsedFile.of(SourceFile.of("t.yaml", result)).findings())
                    .as(story)
                    .isEmpty();
            COMMENT.matcher(typed).results().forEach(comment -> judge(comment, result, story));
        }
    }

    private static boolean holds(String text, String name) {
        return Pattern.compile(": " + name + "\\b").matcher(text).find();
    }

    private static void judge(MatchResult comment, String result, String story) {
        List<String> lines = result.lines().toList();
        int[] found = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains(comment.group()))
                .toArray();
        boolean stays =
                Stream.of(comment.group(3).split("_")).allMatch(owner -> owner.isEmpty() || holds(result, owner));
        String about = comment.group() + " of " + story;
        assertThat(found).as(about).hasSize(stays ? 1 : 0);
        if (!stays) {
            return;
        }
        String subject = comment.group(2);
        String below = lines.stream()
                .skip(found[0])
                .filter(line -> !line.strip().startsWith("#"))
                .findFirst()
                .orElse("");
        if (holds(result, subject)) {
            String neighbour = switch (comment.group(1)) {
                case "above" -> below;
                case "after" -> lines.get(found[0]);
                default ->
                    lines.stream()
                            .limit(found[0])
                            .filter(line -> line.contains("name: "))
                            .reduce("", (first, last) -> last);
            };
            assertThat(holds(neighbour, subject)).as(about).isTrue();
        } else if (comment.group(1).equals("above") && !below.isBlank()) {
            // Its node is gone, and it must not stand directly above another at its own depth.
            assertThat(below.matches(" {" + lines.get(found[0]).indexOf('#') + "}(- |\\{|\\w).*"))
                    .as(about)
                    .isFalse();
        }
    }
}
