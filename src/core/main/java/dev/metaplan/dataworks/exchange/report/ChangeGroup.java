package dev.metaplan.dataworks.exchange.report;

import static dev.metaplan.dataworks.text.finding.Wording.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.metaplan.dataworks.analysis.change.Change;
import dev.metaplan.dataworks.analysis.change.Remark;
import dev.metaplan.dataworks.model.kind.Reviewed;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.NumberedNames;
import dev.metaplan.dataworks.text.document.Recomputed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The resources that change in the same way, as people are told of them: once.
 *
 * @param item their common change, under the address of the first
 * @param names patterns that match their addresses and no other
 */
record ChangeGroup(Report.Item item, List<String> names, List<Report.Item> members) {
    // An entry that is too long for a comment is left out whole, so a large group is told in parts.
    private static final int MOST_NAMES = 50;

    /** What uses each resource, and where its data goes, is gathered from all. Any other remark must be equal. */
    private static final Set<Remark.Topic> GATHERED =
            Set.of(Remark.Topic.IMPACT, Remark.Topic.DOWNSTREAM, Remark.Topic.EXPOSURE, Remark.Topic.EFFECT);

    static List<ChangeGroup> of(List<Report.Item> items) {
        return items.stream().collect(groupingBy(ChangeGroup::common, LinkedHashMap::new, toList())).entrySet().stream()
                .flatMap(alike -> parts(alike.getKey(), alike.getValue()))
                .toList();
    }

    private static Report.Item common(Report.Item item) {
        Change change = item.change();
        return item.with(change.told(
                new Address(change.address().prefix(), ""),
                new Recomputed<>(() -> Reviewed.of(Kinds.of(change.address())).essential(change.fields())),
                change.remarks().stream()
                        .filter(remark -> !GATHERED.contains(remark.topic()))
                        .toList()));
    }

    private static Stream<ChangeGroup> parts(Report.Item common, List<Report.Item> members) {
        List<ChangeGroup> parts = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<Report.Item> named = new ArrayList<>();
        for (List<Report.Item> shards :
                Alike.by(members, item -> NumberedNames.skeleton(address(item))).toList()) {
            List<String> addresses = shards.stream().map(ChangeGroup::address).toList();
            List<String> patterns = NumberedNames.compact(addresses);
            // Numbers that form no ranges are no shorter as patterns.
            List<List<Report.Item>> pieces =
                    patterns.size() > MOST_NAMES ? shards.stream().map(List::of).toList() : List.of(shards);
            for (List<Report.Item> piece : pieces) {
                names.addAll(pieces.size() == 1 ? patterns : List.of(address(piece.get(0))));
                named.addAll(piece);
                if (names.size() >= MOST_NAMES) {
                    parts.add(join(common, names, named));
                    names.clear();
                    named.clear();
                }
            }
        }
        return named.isEmpty() ? parts.stream() : Stream.concat(parts.stream(), Stream.of(join(common, names, named)));
    }

    private static String address(Report.Item item) {
        return item.change().address().toString();
    }

    private static ChangeGroup join(Report.Item common, List<String> names, List<Report.Item> members) {
        Change shared = common.change();
        Function<Remark.Topic, List<String>> gathered = topic -> members.stream()
                .flatMap(member -> member.change().remarks(topic).stream())
                .distinct()
                .toList();
        Change change = shared.told(members.get(0).change().address(), shared.fields(), shared.remarks())
                .with(Remark.Topic.IMPACT, NumberedNames.compact(gathered.apply(Remark.Topic.IMPACT)))
                .with(Remark.Topic.DOWNSTREAM, NumberedNames.compact(gathered.apply(Remark.Topic.DOWNSTREAM)))
                .with(Remark.Topic.EXPOSURE, folded(gathered.apply(Remark.Topic.EXPOSURE)))
                .with(Remark.Topic.EFFECT, folded(gathered.apply(Remark.Topic.EFFECT)));
        return new ChangeGroup(common.with(change), List.copyOf(names), List.copyOf(members));
    }

    /** A job that merges shards has the same effect on each. */
    private static List<String> folded(List<String> effects) {
        return Alike.by(effects, NumberedNames::skeleton)
                .flatMap(alike -> alike.size() < NumberedNames.FEWEST
                        ? alike.stream()
                        : Stream.of(alike.get(0) + " The same goes for " + (alike.size() - 1)
                                + " more that differ only in numbers."))
                .toList();
    }

    /** The name if one pattern says it all, and the number of resources if they are several. */
    String title(UnaryOperator<String> name) {
        String number = count(members.size(), "resource");
        return names.size() > 1
                ? number + " in the same way"
                : name.apply(names.get(0)) + (members.size() > 1 ? ", " + number : "");
    }

    /** Leaves out what was just shown of the same resources for other environments. */
    Report.Item after(@Nullable ChangeGroup shown) {
        return shown == null || !shown.names.equals(names) ? item : item.after(shown.item);
    }
}
