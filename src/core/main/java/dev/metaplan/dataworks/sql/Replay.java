package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.sql.block.Evaluator;
import dev.metaplan.dataworks.sql.ddl.ServerState;
import dev.metaplan.dataworks.sql.layout.FileNames;
import dev.metaplan.dataworks.sql.layout.Layout;
import dev.metaplan.dataworks.sql.layout.Migration;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.schema.SqlSchema;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes the migrations of a folder in their order, and decides which of them run. {@link ScriptRunner} runs their statements. */
public final class Replay {
    private final ServerState session;
    private final Evaluator evaluator;
    private final ScriptRunner runner;
    private final Set<Path> included = new HashSet<>();
    private final Set<Path> ranAlone = new HashSet<>();
    private boolean continues;

    /** Included scripts run only where they are included. */
    private Replay(Dialect dialect, Charset charset, DatabaseName defaults, Set<Path> knownIncluded) {
        included.addAll(knownIncluded);
        this.session = new ServerState(Grammar.of(dialect), defaults);
        this.evaluator = new Evaluator(session);
        this.runner = new ScriptRunner(dialect, charset, session, evaluator, included::add);
    }

    /**
     * Replays the scripts among these files, which may be given in any order.
     *
     * @param defaults where a table goes if its script does not say
     */
    public static SqlSchema of(List<Path> files, Dialect dialect, Charset charset, DatabaseName defaults) {
        SqlSchema schema = leftBy(Layout.steps(files, dialect), dialect, charset, defaults);
        // A baseline shows no renames. The versions that it stands for do, and the declarations may be from before
        // them.
        List<Path> history = Layout.withoutBaselines(files);
        return history.size() == files.size()
                ? schema
                : schema.withRenamesOf(leftBy(Layout.steps(history, dialect), dialect, charset, defaults));
    }

    private static SqlSchema leftBy(List<Migration> steps, Dialect dialect, Charset charset, DatabaseName defaults) {
        var replay = new Replay(dialect, charset, defaults, Set.of());
        replay.run(steps);
        // A script that another one includes runs only there. That shows too late if it has had its own turn first.
        if (!Collections.disjoint(replay.included, replay.ranAlone)) {
            replay = new Replay(dialect, charset, defaults, replay.included);
            replay.run(steps);
        }
        return replay.session.results.schema();
    }

    private void run(List<Migration> steps) {
        steps.forEach(step -> run(step, Truth.YES));
    }

    private void run(Migration step, Truth runs) {
        if (step instanceof Migration.Conditional conditional) {
            Truth holds = runs.and(evaluator.decide(conditional.condition()));
            conditional.steps().stream().filter(any -> holds != Truth.NO).forEach(inner -> run(inner, holds));
        } else if (step instanceof Migration.Script script && !included.contains(FileNames.key(script.file()))) {
            connect(script.role());
            ranAlone.add(FileNames.key(script.file()));
            runner.run(script, runs);
        } else if (step instanceof Migration.Text text) {
            connect(Migration.Role.PLAIN);
            runner.run(text, runs);
        } else if (step instanceof Migration.Unread unread) {
            at(unread.file(), unread.line());
            session.unread(Rule.UNREADABLE_FILE, unread.cause());
        } else if (step instanceof Migration.Skipped skipped && !included.contains(FileNames.key(skipped.file()))) {
            ranAlone.add(FileNames.key(skipped.file()));
            String text = "Did not run this script: " + skipped.reason() + ".";
            at(skipped.file(), 1);
            session.note(text);
            if (skipped.leavesGap()) {
                session.gap(text);
            }
        }
    }

    private void connect(Migration.Role role) {
        if (!continues) {
            session.reconnect(role != Migration.Role.UNORDERED);
            evaluator.forget();
        }
        continues = role == Migration.Role.LEADS;
    }

    /** For what concerns a file, and none of its statements. */
    private void at(Path file, int line) {
        session.at(new Position(file.toString(), line, 1), true, false, false);
    }
}
