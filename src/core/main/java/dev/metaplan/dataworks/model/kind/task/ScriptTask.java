package dev.metaplan.dataworks.model.kind.task;

import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.flow.Engine;
import dev.metaplan.dataworks.sql.schema.DatabaseName;
import dev.metaplan.dataworks.sql.script.ClientSession;
import dev.metaplan.dataworks.sql.script.Journal;
import dev.metaplan.dataworks.sql.script.Script;
import dev.metaplan.dataworks.sql.shell.ClientRun;
import dev.metaplan.dataworks.sql.shell.Piece;
import dev.metaplan.dataworks.sql.shell.Shell;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Variables;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads a task that is SQL, or a shell script that gives SQL to clients. */
record ScriptTask(Start start, boolean schemas, Map<String, String> values, Placement placement, Journal journal) {

    record Start(Address database, Dialect dialect) {}

    void read(String path, String text) {
        if (path.toLowerCase(Locale.ROOT).endsWith(".sh")) {
            shell(path, text);
        } else {
            new Script(connect(start), values).run(text, Position.startOf(path), UnaryOperator.identity());
        }
    }

    private void shell(String path, String text) {
        Shell.Found found = Shell.read(path, text.replace("\r\n", "\n").replace('\r', '\n'));
        for (ClientRun client : found.clients()) {
            ClientSession connection = connect(startOf(client.dialect()));
            connection.use(client.database());
            connection.printTo(client.outputs());
            Map<String, String> given = new HashMap<>(values);
            client.parameters()
                    .forEach((name, value) ->
                            given.merge(name, value, (ours, theirs) -> Variables.areIn(theirs) ? ours : theirs));
            var script = new Script(connection, given);
            for (Piece sql : client.sql()) {
                if (!script.run(sql.text(), Position.startOf(path), sql.places(found.places()))) {
                    return;
                }
            }
        }
        for (Shell.Stray stray : found.strays()) {
            journal.unread(
                    found.places().at(stray.index()),
                    "This looks like SQL, but it is not read: it reaches no known client",
                    "Give it to hive, beeline, spark-sql, odpscmd, mysql or psql in this file, or waive this finding.",
                    stray.text(),
                    false);
        }
    }

    private ClientSession connect(Start place) {
        Grammar grammar = Grammar.of(place.dialect());
        Address database = place.database();
        var name = new DatabaseName(database.segment(1), database.name());
        return new ClientSession(grammar, name, schemas, placement.of(database.segment(0), grammar), journal);
    }

    /** A client may also talk to a server of another kind. That is taken for the declared one, if there is only one. */
    private Start startOf(Dialect client) {
        if (isRelated(Grammar.of(client), Grammar.of(start.dialect()))) {
            return client == Dialect.SPARK && start.dialect() == Dialect.HIVE
                    ? new Start(start.database(), client)
                    : start;
        }
        String type = Wording.word(client);
        List<String> servers = placement.estate.all(Catalog.DATABASE).stream()
                .map(Resource::address)
                .filter(database -> Engine.of(database.segment(0)) == Engine.of(type))
                .map(Address::scope)
                .distinct()
                .toList();
        String server = servers.size() == 1 ? servers.get(0) : type + "/main";
        String name = client == Dialect.POSTGRESQL ? "public" : "default";
        return new Start(Address.of(Catalog.DATABASE, server, name), client);
    }

    /** Whether the client can talk to the server. */
    private static boolean isRelated(Grammar client, Grammar server) {
        return Stream.of(Grammar.Trait.HIVE_NAMES, Grammar.Trait.MYSQL_KEYS, Grammar.Trait.POSTGRES_KEYS)
                .anyMatch(family -> client.has(family) && server.has(family));
    }
}
