package dev.metaplan.dataworks.analysis.flow;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.estate.Estate;
import dev.metaplan.dataworks.model.kind.Capability;
import dev.metaplan.dataworks.model.kind.flow.Asset;
import dev.metaplan.dataworks.model.registry.Kinds;
import dev.metaplan.dataworks.model.spec.TableSpec;
import dev.metaplan.dataworks.text.address.Address;
import dev.metaplan.dataworks.text.address.AddressPattern;
import dev.metaplan.dataworks.text.finding.Failure;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What {@code dataworks.of} asks about. */
final class Subjects {
    private static final int CHOICES_NAMED = 5;

    private Subjects() {}

    /** The addresses that a pattern matches, the one that a short name fits, or else the text itself. */
    static List<String> of(String asked, Estate estate) {
        var pattern = new AddressPattern(asked);
        if (estate.find(Address.parse(asked)).isPresent() || (pattern.isExact() && asked.contains(":"))) {
            return List.of(asked);
        }
        if (!pattern.isExact()) {
            List<String> found = addresses(estate, pattern::matches);
            if (found.isEmpty()) {
                throw new Failure("dataworks.of has " + quote(asked)
                        + ", which matches no address. Note that * stays within a segment and ** crosses them.");
            }
            return found;
        }
        List<String> ends = Stream.of(asked, asked.replace('.', '/'))
                .map(end -> "/" + end.toLowerCase(Locale.ROOT))
                .toList();
        Predicate<String> fits = address -> ends.stream().anyMatch(address.toLowerCase(Locale.ROOT)::endsWith);
        List<String> found = addresses(estate, fits);
        if (found.size() > 1) {
            throw new Failure(Wording.oneLine(
                    quote(asked) + " fits " + Wording.some(found, CHOICES_NAMED) + ". Give one of these addresses."));
        }
        return found.isEmpty() ? List.of(asked) : found;
    }

    /** Of resources, or of columns if no resource fits. */
    private static List<String> addresses(Estate estate, Predicate<String> fits) {
        List<String> resources = estate.all().stream()
                .map(resource -> resource.address().toString())
                .filter(fits)
                .toList();
        return resources.isEmpty() ? columns(estate).filter(fits).toList() : resources;
    }

    private static Stream<String> columns(Estate estate) {
        return Kinds.all(estate, Capability.HOLDS_ROWS).stream()
                .flatMap(table -> new TableSpec(table.spec())
                        .columns().names().stream()
                                .map(name -> new Asset(table.address().toString(), name).address()));
    }
}
