package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.settings.ImportEntry;
import dev.metaplan.dataworks.text.finding.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What an import may do to the project.
 *
 * @param updates edits what is declared
 * @param replacesComments also where the file has another comment than the source
 * @param checksOnly writes nothing
 * @param prunes removes declared tables that the source no longer has
 * @param joinsShards writes tables that differ only in a number as one declaration
 * @param listed present if it runs an entry under {@code imports}
 */
public record ImportMode(
        boolean updates,
        boolean replacesComments,
        boolean checksOnly,
        boolean prunes,
        boolean joinsShards,
        Optional<Listed> listed) {
    public static final ImportMode ADD_ONLY = of("", false, false, false);

    /** From the properties as they were typed. */
    public static ImportMode of(String update, boolean check, boolean prune, boolean shards) {
        String word = update.strip().toLowerCase(Locale.ROOT);
        if (!List.of("", "false", "true", "comments").contains(word)) {
            throw new Failure("dataworks.update cannot be " + quote(update)
                    + ". Give it no value, or write -Ddataworks.update=comments to replace comments too.");
        }
        boolean updates = check || word.equals("true") || word.equals("comments");
        if (prune && !updates) {
            throw new Failure("dataworks.prune changes files, so it needs dataworks.update or dataworks.check.");
        }
        return new ImportMode(updates, word.equals("comments"), check, prune, shards, Optional.empty());
    }

    /**
     * An entry under {@code imports}.
     *
     * @param elsewhere what the other entries have
     */
    public record Listed(ImportEntry entry, Claims elsewhere) {}

    /** Whether it runs such an entry. */
    boolean isListed(Predicate<Listed> test) {
        return listed.filter(test).isPresent();
    }

    /** What an entry says, together with what was typed for all of them. */
    public ImportMode of(Listed listed) {
        ImportEntry entry = listed.entry();
        return new ImportMode(
                true,
                replacesComments || entry.replacesComments(),
                checksOnly,
                entry.prunes().orElse(prunes),
                joinsShards || entry.joinsShards(),
                Optional.of(listed));
    }
}
