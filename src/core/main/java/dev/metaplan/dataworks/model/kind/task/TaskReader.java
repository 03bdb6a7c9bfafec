package dev.metaplan.dataworks.model.kind.task;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.catalog.Catalog;
import dev.metaplan.dataworks.model.kind.flow.Edge;
import dev.metaplan.dataworks.sql.script.Journal;
import dev.metaplan.dataworks.sql.script.Stored;
import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.source.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads one file. Equal readers give equal results, as long as the estate gives the same answers.
 *
 * @param database absent where the entry names none
 * @param created what other tasks create, of the tables that this one asks for
 */
record TaskReader(
        Optional<Address> database,
        Optional<Dialect> dialect,
        boolean schemas,
        Map<String, String> parameters,
        List<String> masks,
        Optional<SourceFile> flowSpec,
        Map<String, Stored.Layout> created) {
    private static final String LEAVE_OUT =
            "Leave it out of the pattern under 'tasks', or waive this finding. A Lineage can say what it moves.";

    TaskReader knowing(Map<String, Stored.Layout> tables) {
        return new TaskReader(database, dialect, schemas, parameters, masks, flowSpec, tables);
    }

    static boolean isSql(String path) {
        return Stream.of(".json", ".py", ".mr.sql").noneMatch(path.toLowerCase(Locale.ROOT)::endsWith);
    }

    Resource read(SourceFile file, Estate estate, Mentions mentions) {
        List<AddressPattern> patterns = masks.stream().map(AddressPattern::new).toList();
        var journal =
                new Journal(function -> patterns.stream().anyMatch(pattern -> pattern.matches(function)), mentions);
        var placement = new Placement(estate, created);
        Map<String, Edge.Target> targets = new HashMap<>();
        FlowSpec spec = flowSpec.map(found -> FlowSpec.read(found, journal)).orElse(FlowSpec.NONE);
        Map<String, String> values = new HashMap<>(parameters);
        values.putAll(spec.parameters());
        Position start = Position.startOf(file.path());
        // Bytes of another encoding do no harm in a comment or a text.
        String text = file.text().replace('\uFFFD', Token.UNDECODED);
        try {
            if (file.content().length > SourceFile.MOST_BYTES) {
                throw new Unreadable.PastLimit("the file is larger than the limit of 16 MB");
            }
            if (!file.problem().isEmpty()) {
                throw new Unreadable(file.problem().replaceFirst("^This", "it"));
            }
            if (text.indexOf('\0') >= 0) {
                throw new Unreadable("it is not UTF-8, and may be UTF-16");
            }
            if (spec.type().filter(TaskType::isUnread).isPresent()) {
                throw new Unreadable("the plugin has no reader for tasks of the type "
                        + quote(spec.type().orElseThrow().name()));
            } else if (spec.type().filter(TaskType::isGroup).isPresent()) {
                journal.digest(text);
            } else if (file.isJson()) {
                new BatchSync(placement, journal, values, targets).read(file);
            } else if (!isSql(file.path())) {
                throw new Unreadable("it is a program, and only SQL, shell and batch sync files are read");
            } else {
                start(spec, estate)
                        .ifPresent(home ->
                                new ScriptTask(home, schemas, values, placement, journal).read(file.path(), text));
            }
        } catch (Unreadable.PastLimit e) {
            journal.pastLimit(start, e);
        } catch (Unreadable e) {
            String message = "This file is not read: " + e.getMessage();
            journal.unread(
                    e.atOr(start),
                    message,
                    LEAVE_OUT,
                    text.replace("\0", ""),
                    !file.problem().isEmpty());
        }
        return new TaskFacts(journal.reading(file.path()), Map.copyOf(targets), Set.copyOf(placement.asked), this)
                .resource(file.path());
    }

    /** Empty if the entry has an error of its own. */
    private Optional<ScriptTask.Start> start(FlowSpec spec, Estate estate) {
        List<Address> ofDataSource = estate.where(Catalog.BY_DATA_SOURCE, spec.dataSource()).stream()
                .map(Resource::address)
                .toList();
        Address home = database.filter(given -> ofDataSource.isEmpty() || ofDataSource.contains(given))
                .or(() -> ofDataSource.stream().findFirst())
                .orElse(null);
        Optional<Dialect> ofType = Optional.ofNullable(home).flatMap(found -> TaskEntry.dialectOf(found.segment(0)));
        boolean moved = home != null
                && database.filter(given -> given.segment(0).equals(home.segment(0)))
                        .isEmpty();
        Dialect spoken = spec.dialect()
                .or(() -> moved ? ofType : dialect)
                .or(() -> ofType)
                .or(() -> dialect)
                .orElse(null);
        if (home != null && spoken != null) {
            return Optional.of(new ScriptTask.Start(home, spoken));
        } else if (flowSpec.isPresent()) {
            throw new Unreadable(
                    "neither its FlowSpec nor its entry under 'tasks' names a declared Database of a known dialect");
        }
        return Optional.empty();
    }
}
