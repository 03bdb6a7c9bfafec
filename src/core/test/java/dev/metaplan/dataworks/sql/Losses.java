package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.exchange.importing.ScriptSpec;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.SqlTable;
import java.util.ArrayList;
import java.util.List;

/** Compares a source with a part of it. */
public final class Losses {
    private Losses() {}

    /** What the whole source has, and the cut one says is gone. */
    public static List<String> of(SqlSchema truth, SqlSchema cut) {
        List<String> losses = new ArrayList<>();
        for (SqlTable table : truth.tables()) {
            SqlTable read = cut.tables().stream()
                    .filter(other -> other.name().equals(table.name()))
                    .findFirst()
                    .orElse(null);
            if (read == null) {
                if (cut.databases().containsKey(table.name().database())
                        && !cut.leftOut().contains(table.name())
                        && cut.doubtAbout(table.name()).isEmpty()) {
                    losses.add(table.name().name());
                }
            } else if (!read.doubtful()) {
                new TableSpec(ScriptSpec.of(table, name -> name))
                        .columns().names().stream()
                                .filter(column -> !new TableSpec(ScriptSpec.of(read, name -> name))
                                                .columns()
                                                .names()
                                                .contains(column)
                                        && read.evidence().doubtAbout(column).isEmpty())
                                .forEach(column -> losses.add(table.name().name() + "." + column));
            }
        }
        return losses;
    }
}
