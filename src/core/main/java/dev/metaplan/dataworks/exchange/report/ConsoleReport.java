package dev.metaplan.dataworks.exchange.report;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Outcome;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Effect;
import dev.metaplan.dataworks.text.source.SourceDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Changes in the build log. What went wrong or needs consent is always shown; the rest only up to a screenful or two. */
public final class ConsoleReport {
    private static final int MOST_ITEMS = 100;
    private static final int MOST_LINES = 30;
    private static final int MOST_REMARKS = 8;

    private ConsoleReport() {}

    public static void print(Report report, Log log) {
        log.info(report.summary());
        int shown = 0;
        int hidden = 0;
        ChangeGroup last = null;
        List<ChangeGroup> groups = ChangeGroup.of(report.items());
        for (ChangeGroup group : groups) {
            Report.Item item = group.item();
            boolean wrong = item.change().isRefused()
                    || item.outcome()
                            .filter(outcome -> outcome == Outcome.FAILED || outcome == Outcome.UNKNOWN)
                            .isPresent();
            if (wrong || item.isGrave() || shown < MOST_ITEMS) {
                Severity severity = wrong ? Severity.ERROR : item.isGrave() ? Severity.WARNING : Severity.INFO;
                print(group, group.after(last), severity, log);
                last = group;
                shown += wrong || item.isGrave() ? 0 : group.names().size();
            } else {
                hidden += group.members().size();
            }
        }
        if (hidden > 0) {
            log.info("... and " + hidden + " more, in " + report.goal() + ".json");
        }
        for (String note : report.notes()) {
            log.write(note.startsWith(Report.WARNING) ? Severity.WARNING : Severity.INFO, Wording.oneLine(note));
        }
        List<String> advised = consentLines(report, groups, Change::advised);
        if (!advised.isEmpty()) {
            log.info("A job that is running needs consent. For that case, add this under allow: in "
                    + SourceDirectory.PROJECT_FILE + ":");
            log.raw(Severity.INFO, advised);
        }
        List<String> consent = consentLines(report, groups, Change::missing);
        if (!consent.isEmpty()) {
            log.error("To consent, add this under allow: in " + SourceDirectory.PROJECT_FILE
                    + ". Add that key if the file does not have it yet.");
            log.raw(Severity.ERROR, consent);
            log.error("For one run only, pass -Ddataworks.allow=<consent>:<address>.");
        }
        if (report.items().stream().anyMatch(item -> item.change().missing().contains(Consent.Verb.DELETE))) {
            log.error("Write forget in place of delete to leave a resource in DataWorks and stop managing it.");
        }
    }

    private static List<String> consentLines(
            Report report, List<ChangeGroup> groups, Function<Change, List<Consent.Verb>> verbs) {
        return groups.stream()
                .flatMap(group -> report.consentLines(group, verbs).stream())
                .map(Wording::oneLine)
                .toList();
    }

    private static void print(ChangeGroup group, Report.Item item, Severity severity, Log log) {
        Change change = item.change();
        String needs = change.missing().isEmpty()
                ? ""
                : ": needs consent to "
                        + change.missing().stream().map(Wording::word).collect(joining(" and "));
        String outcome = change.isRefused()
                ? ""
                : item.outcome().map(known -> ": " + Wording.word(known)).orElse("");
        String title = group.title(name -> name) + item.where() + needs + outcome;
        log.write(severity, Wording.oneLine("  %-7s %s".formatted(Wording.word(change.action()), title)));
        // The whole of a new or deleted resource is in the report files.
        boolean whole = change.action() == Action.CREATE
                || change.action() == Action.DELETE
                || (change.action() == Action.BLOCKED
                        && change.fields().stream()
                                .allMatch(field -> field.before().isAbsent() && field.effect() == Effect.UPDATE));
        List<String> lines = new ArrayList<>(group.names().size() > 1 ? group.names() : List.of());
        lines.addAll(whole ? List.of() : limited(FieldLines.of(change), MOST_LINES, line -> line));
        for (Remark.Topic topic : Remark.Topic.values()) {
            if (item.outcome().isEmpty() || (topic != Remark.Topic.EFFECT && topic != Remark.Topic.IMPACT)) {
                limited(change.remarks(topic), MOST_REMARKS, text -> text)
                        .forEach(text -> lines.add(topic.label() + ": " + text));
            }
        }
        if (!item.error().isEmpty()) {
            lines.add(item.error());
        }
        lines.forEach(line -> log.write(severity, "            " + Wording.oneLine(line)));
    }

    /** The first few items as text, and then how many more there are. */
    public static <T> List<String> limited(List<T> items, int most, Function<T, String> shown) {
        Stream<String> more =
                items.size() > most ? Stream.of("... and " + (items.size() - most) + " more") : Stream.empty();
        return Stream.concat(items.stream().limit(most).map(shown), more).toList();
    }
}
