package dev.metaplan.dataworks.exchange.report;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.analysis.change.Action;
import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Outcome;
import dev.metaplan.dataworks.analysis.change.PicturedFlow;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.model.estate.Consent;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.text.compare.FieldChange;
import dev.metaplan.dataworks.text.document.Hidden;
import dev.metaplan.dataworks.text.document.Mapping;
import dev.metaplan.dataworks.text.document.Yaml;
import dev.metaplan.dataworks.text.finding.Wording;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The changes that a goal has to show. Secrets are masked as it is made, so that no format can forget to.
 *
 * @param goal names the files, such as {@code diff}
 * @param summary one sentence on what was compared
 * @param facts further fields of the JSON report
 */
public record Report(
        String goal, String summary, List<Item> items, List<String> notes, List<PicturedFlow> flows, Mapping facts) {

    /** Starts a note that is logged as a warning. */
    public static final String WARNING = "Warning: ";

    public Report {
        summary = SecretText.masked(summary);
        items = items.stream().map(Item::masked).toList();
        notes = notes.stream().map(SecretText::masked).toList();
        flows = flows.stream().map(PicturedFlow::masked).toList();
        facts = Hidden.secretsIn("", facts).asMapping();
    }

    /**
     * One change.
     *
     * @param environments where it applies
     * @param everywhere whether those are all that the report covers
     * @param outcome only in a deploy
     * @param external it changes what someone else keeps, so it is only shown
     */
    public record Item(
            Change change,
            List<String> environments,
            boolean everywhere,
            Optional<Outcome> outcome,
            String error,
            boolean external) {

        public static Item of(Change change, String environment) {
            return new Item(change, List.of(environment), true, Optional.empty(), "", false);
        }

        public Item done(Outcome result, String cause) {
            return new Item(change, environments, everywhere, Optional.of(result), cause, external);
        }

        private Item masked() {
            return new Item(change.masked(), environments, everywhere, outcome, SecretText.masked(error), external);
        }

        Item with(Change other) {
            return new Item(other, environments, everywhere, outcome, error, external);
        }

        String where() {
            List<String> words = new ArrayList<>(external ? List.of("external") : List.of());
            words.addAll(everywhere ? List.of() : environments);
            return words.isEmpty() ? "" : " (" + String.join(", ", words) + ")";
        }

        /** Leaves out what was just shown for other environments, where only some values differ from those. */
        Item after(Item shown) {
            if (shown.change.action() != change.action() || !shown.paths().equals(paths())) {
                return this;
            }
            List<FieldChange> own = change.fields().stream()
                    .filter(field -> !shown.change.fields().contains(field))
                    .toList();
            boolean sameRemarks = shown.change.remarks().equals(change.remarks());
            String note = (sameRemarks ? "Otherwise" : "Its other fields are") + " as in "
                    + String.join(", ", shown.environments) + ".";
            Change rest = change.told(change.address(), own, sameRemarks ? List.of() : change.remarks());
            return with(rest.with(Remark.Topic.NOTE, note));
        }

        private List<String> paths() {
            return change.fields().stream().map(FieldChange::path).toList();
        }

        /** Whether a reviewer must not miss it. */
        boolean isGrave() {
            return change.isRefused()
                    || change.action().destroys()
                    || !change.remarks(Remark.Topic.RISK).isEmpty()
                    || !change.remarks(Remark.Topic.EXPOSURE).isEmpty();
        }
    }

    /** Such as "2 to create, 1 blocked". */
    public String totals() {
        return totalsOf(items);
    }

    String totalsOf(List<Item> some) {
        Map<Action, Long> byAction = some.stream()
                .filter(item -> !item.external())
                .collect(groupingBy(item -> item.change().action(), TreeMap::new, Collectors.counting()));
        long external = some.stream().filter(Item::external).count();
        List<String> totals = new ArrayList<>();
        byAction.forEach((action, number) -> totals.add(number + " " + phrase(action)));
        if (external > 0) {
            totals.add(count(external, "external change"));
        }
        return totals.isEmpty() ? "no changes" : String.join(", ", totals);
    }

    private String phrase(Action action) {
        String word = Wording.word(action);
        return action == Action.BLOCKED ? word : goal.equals("drift") ? word + "d" : "to " + word;
    }

    /** The entries to paste under {@code allow} for one group, as lines. */
    List<String> consentLines(ChangeGroup group, Function<Change, List<Consent.Verb>> verbs) {
        Item item = group.item();
        // A plan knows one environment, and its consent must not reach the others.
        boolean namingEnvironments = !item.everywhere() || !goal.equals("diff");
        List<String> lines = new ArrayList<>();
        for (Consent.Verb verb : verbs.apply(item.change())) {
            for (String name : group.names()) {
                lines.add("  - " + Wording.word(verb) + ": " + Yaml.scalar(name));
                if (namingEnvironments && !item.environments().equals(List.of(Environment.LOCAL))) {
                    lines.add("    environments: ["
                            + item.environments().stream().map(Yaml::scalar).collect(joining(", ")) + "]");
                }
                lines.add("    reason: Say why");
            }
        }
        return lines;
    }
}
