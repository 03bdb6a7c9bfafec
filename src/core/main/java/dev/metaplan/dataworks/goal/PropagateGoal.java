package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static dev.metaplan.dataworks.text.finding.Wording.items;
import static dev.metaplan.dataworks.text.finding.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.analysis.flow.FlowRule;
import dev.metaplan.dataworks.analysis.flow.Labels;
import dev.metaplan.dataworks.analysis.home.Home;
import dev.metaplan.dataworks.analysis.home.Propagation;
import dev.metaplan.dataworks.analysis.home.Slot;
import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.exchange.report.ConsoleReport;
import dev.metaplan.dataworks.goal.editing.ValueWriting;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.Overview;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.estate.Resource;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Severity;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code propagate}: writes the comments and classifications that are known upstream into the files. */
public record PropagateGoal(Invocation invocation) {
    private static final int MOST_LINES = 100;

    /** The attributes are those besides what {@code flows} names, separated by commas. */
    public void run(String environmentName, String attributes, boolean checksOnly) {
        Project checked = Overview.checked(invocation, environmentName);
        Project project = new Validation(invocation).readable();
        Environment environment = project.settings().targetOrCatalog(environmentName);
        Estate estate = project.estate(environment.name());
        var propagation = new Propagation(estate);
        List<String> listed = new ArrayList<>();
        List<Propagation.Gift> gifts = new ArrayList<>();
        masksByAttribute(project, estate, attributes)
                .forEach((attribute, masks) -> gifts.addAll(propagation.values(attribute, masks, listed::add)));
        gifts.addAll(propagation.comments());
        gifts.removeIf(gift -> {
            Optional<String> owner = estate.find(gift.slot().owner())
                    .or(() -> gift.column().resource(estate))
                    .map(Resource::module)
                    .filter(module -> !module.isEmpty());
            owner.filter(any -> !gift.slot().isComment())
                    .ifPresent(module -> listed.add(
                            gift.column().address() + " lacks " + gift.slot().field() + " " + quote(gift.text())
                                    + ", and belongs to the module " + module + "."));
            return owner.isPresent();
        });

        // What each group of edits does, in words.
        Map<Map<Slot, String>, String> groups = moves(checked, estate);
        gifts.forEach(gift -> groups.put(
                edit(gift),
                gift.column().address() + ": "
                        + (gift.slot().isComment() ? "comment" : gift.slot().field()) + " " + quote(gift.text())
                        + ", from " + gift.origin().address()));
        Map<Map<Slot, String>, String> refused = new LinkedHashMap<>();
        groups.keySet().forEach(group -> objection(group, estate).ifPresent(reason -> refused.put(group, reason)));
        List<Map<Slot, String>> open = groups.keySet().stream()
                .filter(group -> !refused.containsKey(group))
                .toList();
        refused.putAll(new ValueWriting(invocation, project, environment)
                .save(open, !checksOnly)
                .refused());

        List<String> made = open.stream()
                .filter(group -> !refused.containsKey(group))
                .map(groups::get)
                .toList();
        print(made, checksOnly ? Severity.WARNING : Severity.INFO);
        print(listed, Severity.WARNING);
        print(
                refused.entrySet().stream()
                        .map(group -> groups.get(group.getKey()) + ". Not written: " + group.getValue())
                        .toList(),
                Severity.ERROR);
        gifts.removeIf(gift -> refused.containsKey(edit(gift)));
        printCoverage(estate, propagation, gifts);
        invocation.info("Propagate: " + made.size() + (checksOnly ? " to write, " : " written, ") + listed.size()
                + " listed, " + refused.size() + " left, as declared for " + environment.name() + ".");
        if (!refused.isEmpty()) {
            throw new Failure(count(refused.size(), "value") + " cannot be written, as shown above."
                    + (checksOnly ? "" : " The others are written."));
        } else if (checksOnly && !made.isEmpty()) {
            throw new Failure(
                    "The files lack " + count(made.size(), "value") + ". Run it again without -Ddataworks.check.");
        }
    }

    private static Map<Slot, String> edit(Propagation.Gift gift) {
        return Map.of(gift.slot(), gift.text());
    }

    private static Map<String, List<String>> masksByAttribute(Project project, Estate estate, String asked) {
        List<FlowRule> rules = project.settings().conventions().flows();
        new Labels(estate).requireAttributes(items(asked));
        Map<String, List<String>> masks = new TreeMap<>();
        Stream.concat(rules.stream().flatMap(rule -> rule.attributes().stream()), items(asked).stream())
                .forEach(name -> masks.put(name, FlowRule.masksOf(name, rules)));
        return masks;
    }

    /** Takes home what was typed into the own file of a native table, unless the team has waived that or the home has another value. */
    private static Map<Map<Slot, String>, String> moves(Project checked, Estate estate) {
        Map<Map<Slot, String>, String> moves = new LinkedHashMap<>();
        checked.findings().stream()
                .filter(finding -> finding.rule() == Rule.MISPLACED_VALUE || finding.rule() == Rule.UNDEPLOYED_VALUE)
                .flatMap(finding -> Stream.concat(Stream.ofNullable(finding.address()), finding.addresses().stream())
                        .flatMap(address -> new Labels(estate).assetsOf(Address.parse(address)).stream())
                        .flatMap(table -> table.resource(estate).stream())
                        // The finding about a database is not about its marked tables, which have their own.
                        .filter(table ->
                                new TableSpec(table.spec()).sourceComments().isKnown()
                                        == (finding.rule() == Rule.MISPLACED_VALUE)))
                .distinct()
                .flatMap(table -> Home.typedInto(table).stream())
                .forEach(typed -> {
                    Home home = Home.of(typed, estate);
                    if (home.stray().isPresent() && home.given().equals(typed.text(estate))) {
                        moves.put(
                                home.edits(home.given(), estate),
                                typed.owner() + ": " + typed.path() + " moves to "
                                        + home.slot().owner());
                    }
                });
        return moves;
    }

    private static Optional<String> objection(Map<Slot, String> group, Estate estate) {
        return group.entrySet().stream()
                .flatMap(edit -> edit.getKey().objection(edit.getValue(), estate).stream())
                .findFirst()
                .map(finding -> finding.message() + ". " + finding.hint());
    }

    private void print(List<String> lines, Severity severity) {
        ConsoleReport.limited(lines, MOST_LINES, Wording::oneLine)
                .forEach(line -> invocation.log().write(severity, line));
    }

    /** Of the declared columns. Any custom attribute counts as classified, as in an export. */
    private void printCoverage(Estate estate, Propagation propagation, List<Propagation.Gift> gifts) {
        var labels = new Labels(estate);
        List<Asset> columns = labels.allColumns().toList();
        for (boolean comments : List.of(true, false)) {
            Set<Asset> given = gifts.stream()
                    .filter(gift -> gift.slot().isComment() == comments)
                    .map(Propagation.Gift::column)
                    .collect(toSet());
            List<Asset> lacking = columns.stream()
                    .filter(column -> comments
                            ? propagation.commentOf(column).isEmpty()
                            : labels.own(column).isEmpty())
                    .toList();
            long before = (long) columns.size() - lacking.size();
            long after = before + lacking.stream().filter(given::contains).count();
            long all = Math.max(1, columns.size());
            invocation.info("%s: %s of %s (%s%%) before, %s (%s%%) after."
                    .formatted(
                            comments ? "Documented" : "Classified",
                            before,
                            count(columns.size(), "column"),
                            100 * before / all,
                            after,
                            100 * after / all));
        }
    }
}
