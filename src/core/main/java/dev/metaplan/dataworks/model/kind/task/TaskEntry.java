package dev.metaplan.dataworks.model.kind.task;

import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Choice;
import dev.metaplan.dataworks.text.schema.Field;
import dev.metaplan.dataworks.text.schema.ListOf;
import dev.metaplan.dataworks.text.schema.MapOf;
import dev.metaplan.dataworks.text.schema.Struct;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.List;
import java.util.Optional;

/** An entry under {@code tasks}. */
public record TaskEntry(Node node) {
    public static final String FILES = "files";
    public static final String DIALECT = "dialect";
    private static final String SCHEMAS = "schemas";
    private static final String PARAMETERS = "parameters";
    private static final String[] DIALECTS = {
        "maxcompute", "hive", "spark", "hologres", "postgresql", "mysql", "mariadb", "starrocks", "doris"
    };

    static final Struct SHAPE = Struct.of(
            Field.required(
                    FILES,
                    ListOf.ordered(Text.ANY),
                    "Patterns of files below the POM's folder, such as etl/**/*.sql. {sql,sh} lists choices, and case does not matter. A star skips hidden folders, target and node_modules. A pattern that ends in a star takes only .sql, .hql, .ms, .sh, .json and .py."),
            Field.of(
                    TableSpec.DATABASE,
                    Text.ANY,
                    "The Database of a name that has none, as type/instance/name. SQL and shell files need it. It must be declared, unless it is called default or public and others of its instance are."),
            Field.of(
                    DIALECT,
                    Choice.of(DIALECTS),
                    "The SQL that they are written in. By default, the one that the Database's type names."),
            Field.flag(SCHEMAS, false, "MaxCompute reads a.b as schema.table, and not as project.table."),
            Field.of(
                    PARAMETERS,
                    new MapOf(Text.ANY),
                    "The values of the ${name} that stand inside the names of tables and columns. Any other ${name} is an unknown value."));

    static List<TaskEntry> all(Node entries) {
        return entries.items().stream()
                .filter(Node::isKnown)
                .map(TaskEntry::new)
                .toList();
    }

    List<Node> files() {
        return node.get(FILES).items().stream().filter(Node::isKnown).toList();
    }

    Node database() {
        return node.get(TableSpec.DATABASE);
    }

    Node dialect() {
        return node.get(DIALECT);
    }

    Node schemas() {
        return node.get(SCHEMAS);
    }

    List<Mapping.Entry> parameters() {
        return node.get(PARAMETERS).entries();
    }

    /** That of a Database's or a data source's type. */
    public static Optional<Dialect> dialectOf(String type) {
        return Dialect.named(type)
                .filter(named -> List.of(DIALECTS).contains(Wording.word(named)))
                .or(() -> switch (Engine.of(type)) {
                    case MYSQL -> Optional.of(Dialect.MYSQL);
                    case POSTGRESQL -> Optional.of(Dialect.POSTGRESQL);
                    case HIVE -> Optional.of(Dialect.HIVE);
                    default -> Optional.empty();
                });
    }
}
