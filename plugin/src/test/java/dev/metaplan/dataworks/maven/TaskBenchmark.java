package dev.metaplan.dataworks.maven;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Times the checking of tasks beside sqlglot's column lineage. It runs with {@link Benchmark}, and adds to its figures. */
class TaskBenchmark extends Benchmark {
    private static final List<Integer> SIZES = Pattern.compile(",")
            .splitAsStream(System.getProperty("benchmark.scripts", "1000,10000"))
            .map(Integer::valueOf)
            .toList();
    private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 3);
    private static final String PYTHON = System.getProperty("benchmark.python", "python3");

    /** The quickest way that sqlglot offers: one schema, and one qualified tree and scope for all of a statement's columns. */
    private static final String LINEAGE = """
            import glob, json, sqlglot
            from sqlglot import exp
            from sqlglot.lineage import lineage
            from sqlglot.optimizer.qualify import qualify
            from sqlglot.optimizer.scope import build_scope
            from sqlglot.schema import MappingSchema

            schema = MappingSchema(json.load(open("schema.json")), dialect="hive")
            edges = 0
            for file in glob.glob("etl/*/*.sql"):
                for statement in sqlglot.parse(open(file, encoding="utf-8").read(), dialect="hive"):
                    if isinstance(statement, exp.Insert):
                        query = statement.expression.pop()
                        for cte in statement.ctes:
                            query = query.with_(cte.alias, cte.this, copy=False)
                        query = qualify(query, schema=schema, dialect="hive", identify=False)
                        scope = build_scope(query)
                        for name in query.named_selects:
                            tree = lineage(name, query, scope=scope, dialect="hive", trim_selects=False, copy=False)
                            leaves = [node for node in tree.walk() if isinstance(node.expression, exp.Table)]
                            edges += len({(node.expression.name, node.name.split(".")[-1]) for node in leaves})
            print(edges)
            """;

    private int runs;

    @Test
    void validate() throws IOException {
        for (int scripts : SIZES) {
            UserProject project = new UserProject(folder.resolve("warehouse" + scripts))
                    .withPom()
                    .variable("MAVEN_OPTS", "-Xmx512m");
            GeneratedWarehouse.write(scripts, project::write);
            project.commit().git("gc", "--quiet");
            project.mvn("dataworks:impact");
            String edges = String.valueOf(edgesWithData(project));
            Command cold = () -> assertThat(project.mvn("--offline", "dataworks:validate", emptyCache()))
                    .contains("0 errors, 0 warnings");
            // The same number of edges shows that both do the same work.
            Command peer =
                    () -> assertThat(project.run(List.of(PYTHON, "-c", LINEAGE)).strip())
                            .isEqualTo(edges);
            boolean compares = hasSqlglot();
            double[] seconds = compares ? medians(ROUNDS, cold, peer) : medians(ROUNDS, cold);
            figure(
                    "A cold `mvn dataworks:validate` in 512 MB, %,d scripts".formatted(scripts),
                    "%.1f s; ".formatted(seconds[0])
                            + (compares
                                    ? "sqlglot %.1f s, %.1f times as long"
                                            .formatted(seconds[1], seconds[1] / seconds[0])
                                    : "sqlglot was not found"));
            String file = GeneratedWarehouse.fileOf(0);
            double save = secondsPerSave(
                    project,
                    emptyCache(),
                    () -> project.write(
                            file,
                            project.read(file).replaceFirst("COUNT\\(\\*\\) > \\d+", "COUNT(*) > " + (2 + runs++))));
            figure(
                    "A save of a script under `watch`, %,d scripts".formatted(scripts),
                    "%.0f ms, %.0f times as fast as a cold validate".formatted(1000 * save, seconds[0] / save));
        }
    }

    private String emptyCache() {
        return "-Ddataworks.cacheDirectory=" + folder.resolve("cache" + runs++);
    }

    private static long edgesWithData(UserProject project) throws IOException {
        return new ObjectMapper()
                .readTree(project.read("target/dataworks/flows.json"))
                .get("edges")
                .valueStream()
                .filter(edge -> edge.get("how").asText().matches("identity|transformation|aggregation"))
                .map(edge -> List.of(edge.get("from"), edge.get("to")))
                .distinct()
                .count();
    }

    private static boolean hasSqlglot() {
        try {
            return new ProcessBuilder(PYTHON, "-c", "import sqlglot")
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
