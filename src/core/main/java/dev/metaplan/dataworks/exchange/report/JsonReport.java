package dev.metaplan.dataworks.exchange.report;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.document.Scalar;
import dev.metaplan.dataworks.text.document.Sequence;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.schema.Effect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code diff.json}, {@code plan.json}, {@code drift.json} and {@code deploy.json}. */
public final class JsonReport {
    public static final Mapping VERSIONED = Mapping.empty().with("formatVersion", Scalar.of(1));

    private static final String CHANGES = "changes";
    private static final String DOWNSTREAM = Remark.Topic.DOWNSTREAM.reportField();

    private JsonReport() {}

    public static Mapping of(Report report) {
        return head(report).with(CHANGES, Sequence.of(changes(report).toList()));
    }

    /** A change at a time: the first deploy of a large estate lists a million columns. */
    public static void write(Report report, Path file) throws IOException {
        Json.pretty(file, head(report), CHANGES, changes(report).iterator());
    }

    private static Mapping head(Report report) {
        List<Mapping> external = report.items().stream()
                .filter(Report.Item::external)
                .map(JsonReport::change)
                .map(change -> change.with(DOWNSTREAM, change.get(DOWNSTREAM).or(Sequence.of(List.of()))))
                .toList();
        return VERSIONED
                .withAll(report.facts())
                .with("notes", Sequence.ofTexts(report.notes()))
                .with("external", report.goal().equals("diff") ? Sequence.of(external) : Scalar.ABSENT);
    }

    private static Stream<Mapping> changes(Report report) {
        return report.items().stream().filter(item -> !item.external()).map(JsonReport::change);
    }

    private static Mapping change(Report.Item item) {
        Change change = item.change();
        Mapping json = Mapping.empty()
                .with("address", change.address().toString())
                .with("action", Wording.word(change.action()))
                .with("outcome", item.outcome().map(Wording::word).orElse(""))
                .with("error", item.error())
                .with("environments", Sequence.ofTexts(item.environments()))
                .with("missingConsent", words(change.missing()))
                .with("advisedConsent", words(change.advised()));
        for (Remark.Topic topic : Remark.Topic.values()) {
            json = json.with(topic.reportField(), Sequence.ofTexts(change.remarks(topic)));
        }
        List<Mapping> fields = change.fields().stream().map(JsonReport::field).toList();
        return json.withoutEmpty().with("fields", Sequence.of(fields));
    }

    private static Sequence words(List<? extends Enum<?>> constants) {
        return Sequence.ofTexts(constants.stream().map(Wording::word).toList());
    }

    /** An absent side is written as null. */
    private static Mapping field(FieldChange field) {
        Map<String, Node> json = new LinkedHashMap<>();
        json.put("path", Scalar.of(field.path()));
        json.put("before", field.before());
        json.put("after", field.after());
        Node effect = field.effect() == Effect.UPDATE ? Scalar.ABSENT : Scalar.of(Wording.word(field.effect()));
        return Mapping.of(json)
                .with("effect", effect)
                .with("overwrites", field.overwrites() ? Scalar.of(true) : Scalar.ABSENT);
    }
}
