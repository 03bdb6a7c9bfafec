package dev.metaplan.dataworks.sql;

import dev.metaplan.dataworks.sql.block.Programs;
import dev.metaplan.dataworks.sql.ddl.Changes;
import dev.metaplan.dataworks.sql.ddl.Creates;
import dev.metaplan.dataworks.sql.ddl.ServerState;
import dev.metaplan.dataworks.sql.schema.Truth;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.List;
import java.util.Optional;

/** Gives each statement to what runs it, and passes over those that define no table. */
record Interpreter(ServerState session, Programs programs) {
    /** A first word that is not known may be a misspelt CREATE. */
    private static final Phrases OTHER = new Phrases("""
            abort, add, admin, analyse, analyze, associate, attach, audit, backup, binlog, break, build, bulk, cache, cancel,
            change, check, checkpoint, checksum, clear, close, cluster, compute, continue, copy, cost, count, dbcc,
            deallocate, delete, deny, desc, describe, detach, disable, discard, dump, enable, exists, exit, explain, export,
            fetch, flashback, flush, from, grant, handler, help, import, insert, install, invalidate, jar, kill, list,
            listen, load, lock, ls, merge, move, msck, noaudit, notify, odps, open, optimize, pai, pause, print, purge, put,
            quit, raiserror, read, reassign, reconfigure, recover, refresh, reindex, release, reload, remove, repair,
            replace, reset, restore, resume, revert, revoke, save, savepoint, security, setproject, setuser, show, stop,
            submit, sync, system, table, throw, truncate, tunnel, uncache, uninstall, unlisten, unload, unlock, unset,
            update, upsert, vacuum, values, waitfor, warnings, whoami, with, xa, (""");

    private static final Phrases NAMING_STATEMENTS = new Phrases("show, explain, grant, revoke, deny, audit, noaudit");
    private static final Phrases FRAMES = new Phrases("+, |, *");

    private static final Phrases TEMPORARY = new Phrases("temporary, temp");

    void run(Tokens statement, Truth runs, boolean inBlock) {
        requireNoTableIn(statement.copy());
        var creates = new Creates(session);
        var changes = new Changes(session);
        if (statement.sees("replace", "table") || statement.sees("attach", "table")) {
            creates.attachOrReplace(statement);
            return;
        }
        Tokens whole = statement.copy();
        switch (statement.take().keyword()) {
            case "create" -> creates.run(statement);
            case "clone" -> creates.copy(statement);
            case "alter" -> changes.alter(statement);
            case "drop" -> changes.drop(statement);
            case "rename" -> changes.rename(statement);
            case "exchange" -> changes.exchange(statement);
            case "comment" -> changes.comment(statement);
            case "use" -> use(statement);
            case "begin", "start" -> session.transaction(session.has(Trait.TRANSACTIONS));
            case "commit", "end" -> session.transaction(false);
            case "rollback" -> session.rollBack();
            default -> other(whole, runs, inBlock);
        }
    }

    private void other(Tokens statement, Truth runs, boolean inBlock) {
        Tokens rest = statement.copy();
        boolean selectCreates = session.has(Trait.TRANSACT_SQL) || (session.has(Trait.POSTGRES_KEYS) && !inBlock);
        if (statement.sees("set") && session.scope.run(statement.copy())) {
            return;
        } else if (selectCreates && statement.sees("select") && rest.seek("into")) {
            boolean temporary = rest.accept(TEMPORARY);
            rest.accept("unlogged");
            rest.accept("table");
            new Creates(session).fromQuery(rest.path(), temporary, statement);
        } else if (statement.sees(FRAMES)) {
            throw new Unreadable("it is framed as a client shows it. Save it with beeline --outputformat=tsv2"
                    + " --showHeader=false, or with mysqldump --no-data");
        } else if (!programs.run(statement.copy(), runs, inBlock) && !inBlock && !isOther(statement)) {
            throw statement.unexpected("a statement");
        }
    }

    /** MaxCompute assigns a query to a variable. */
    private static boolean isOther(Tokens statement) {
        return statement.sees(OTHER) || statement.peek().keyword().startsWith("@");
    }

    static void requireNoTableIn(Tokens statement) {
        if (statement.sees(NAMING_STATEMENTS) || statement.sees(FRAMES)) {
            return;
        }
        for (statement.take(); !statement.atEnd(); statement.take()) {
            if (statement.sees("create", "table")
                    || statement.sees("create", "external")
                    || statement.sees("alter", "table")) {
                throw statement.unexpected("a semicolon");
            }
        }
    }

    private void use(Tokens statement) {
        if (session.has(Trait.TRANSACT_SQL)) {
            session.scope.useInstance(statement.name());
        } else if (statement.rest().size() == 1
                || statement.peek(1).is(".")
                || statement.accept("database")
                || (!session.has(Trait.PROJECTS) && statement.accept("schema"))) {
            session.scope.use(List.of(session.scope.database(statement.path()).name()));
        } else if (statement.accept("catalog")) {
            if (!statement.name().equals("default_catalog")) {
                session.leaveSessionCatalog();
            }
        } else if (session.has(Trait.PROJECTS) && statement.accept("schema")) {
            session.scope.useSchema(statement.name());
        } else if (!statement.sees("modules") && !statement.sees("schema")) {
            session.scope.use(List.of(statement.name()));
            statement.expectEnd();
        }
    }

    /** Takes a line that is for the client, and gives the name of the file that it includes. */
    Optional<String> command(Token command, String rest) {
        List<String> words = List.of(rest.split("[\\s;]+", -1));
        String first = words.get(0);
        if (command.is("\\") && session.has(Trait.POSTGRES_KEYS) && first.matches("c|connect") && words.size() > 1) {
            // pg_dump writes a name with unusual letters as a connection string.
            String name = rest.contains("dbname=") ? rest.replaceAll(".*dbname='?([^'\"\\s]*).*", "$1") : words.get(1);
            session.scope.useInstance(name.replace("\"", ""));
        } else if (command.is("\\") && first.equals("gexec")) {
            session.gap("The statements that \\gexec runs are not known.");
        } else if (command.is("source") || command.is("@") || command.is("start")) {
            return Optional.of(fileName(rest.replaceFirst("^@", "")));
        } else if (command.sort() == Token.Sort.SYMBOL
                && first.matches(command.is(":") ? "r" : "i|ir|include|include_relative|\\.")
                && words.size() > 1) {
            return Optional.of(fileName(rest.substring(first.length())));
        }
        return Optional.empty();
    }

    private static String fileName(String rest) {
        return rest.strip().replaceFirst("^(?:'([^']*)'|\"([^\"]*)\"|([^\\s;]*)).*", "$1$2$3");
    }
}
