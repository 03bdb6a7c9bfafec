package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.finding.Failure;
import java.util.List;
import java.util.Locale;

/**
 * What an import may do to the project.
 *
 * @param updates edits what is declared
 * @param replacesComments also where the file has another comment than the source
 * @param checksOnly writes nothing
 * @param prunes removes declared tables that the source no longer has
 * @param joinsShards writes tables that differ only in a number as one declaration
 */
public record ImportMode(
        boolean updates, boolean replacesComments, boolean checksOnly, boolean prunes, boolean joinsShards) {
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
        return new ImportMode(updates, word.equals("comments"), check, prune, shards);
    }
}
