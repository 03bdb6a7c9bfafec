package dev.metaplan.dataworks.model.expand;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.text.document.Node;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.finding.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what was meant as a placeholder and is still there after the values are put in. The service has placeholders too, which pass. */
public record StrayPlaceholders(Variables.Scope scope, Optional<Combination> each) {
    private static final String SERVICES_OWN = "src(?:Datasource|Database|Table)Name}";
    private static final Pattern FORMS = Pattern.compile("(?<!\\$)\\$\\{(?!" + SERVICES_OWN
            + ")\\{? *(?:(?<sort>\\w++) *[.:] *)?(?<name>[\\p{L}\\p{N}_.-]*+) *+}{0,2}"
            + "|(?:\\$\\(?|(?<!\\$)\\{ *)(?<bareSort>var|each)\\.(?<bareName>[\\p{L}\\p{N}_-]++)[})]?");
    private static final List<String> SORTS = List.of("var", "each", "secret");
    private static final Map<String, String> OTHER_WORDS = Map.of(
            "variable", "var", "variables", "var", "vra", "var", "foreach", "each", "item", "each", "env", "secret");

    /** Whether the verdict on this text may depend on the project's variables. */
    static boolean mayNameVariable(String text) {
        return mayBeIn(text)
                && FORMS.matcher(text)
                        .results()
                        .anyMatch(use -> !use.group().startsWith(Variables.EACH_OPENING)
                                && !use.group().startsWith("${secret."));
    }

    static boolean mayBeIn(String text) {
        return text.indexOf('$') >= 0 || text.indexOf('{') >= 0;
    }

    public void check(Node document, Findings findings) {
        for (Node text : document.textsWhere(StrayPlaceholders::mayBeIn)) {
            for (Matcher use = FORMS.matcher(text.text()); use.find(); ) {
                String typed = use.group();
                hint(use, document)
                        .ifPresent(hint -> findings.add(
                                Rule.STRAY_PLACEHOLDER,
                                text.at(),
                                "Nothing fills in " + quote(typed) + ", so it would be deployed as text",
                                hint));
            }
        }
    }

    private Optional<String> hint(Matcher use, Node document) {
        if (use.group("bareSort") != null) {
            String name = use.group("bareName");
            return sortThatHas(name).map(sort -> didYouMean(sort, name));
        } else if (use.group().startsWith(Variables.EACH_OPENING)) {
            return Optional.of("The resource has no forEach. Add one, or give it another value here.")
                    .filter(any -> each.isEmpty());
        } else if (SORTS.stream().anyMatch(sort -> use.group().startsWith("${" + sort + "."))) {
            return Optional.empty();
        }
        String sort = use.group("sort");
        String name = use.group("name");
        if (sort == null) {
            // A job defines placeholders of its own, as schedule parameters and as the variables of a Rename rule.
            return sortThatHas(name)
                    .filter(any -> document.textsWhere(text -> text.equals(name) || text.contains(name + "="))
                            .isEmpty())
                    .map(known -> didYouMean(known, name));
        }
        return Optional.ofNullable(OTHER_WORDS.get(sort.toLowerCase(Locale.ROOT)))
                .or(() -> Wording.nearest(sort, SORTS).filter(meant -> isSlip(sort, meant)))
                .map(meant -> didYouMean(sortThatHas(name).orElse(meant), name))
                .or(() -> sortThatHas(sort).filter("each"::equals).map(meant -> didYouMean(meant, sort + "." + name)));
    }

    /** The words are so short that others, such as jar and cache, are as near to them as a slip is. */
    private static boolean isSlip(String typed, String meant) {
        return Character.toLowerCase(typed.charAt(0)) == meant.charAt(0);
    }

    private Optional<String> sortThatHas(String name) {
        return each.flatMap(items -> items.named(name))
                .map(any -> "each")
                .or(() -> Optional.of("var")
                        .filter(any -> scope.values().get(name).isKnown()));
    }

    private static String didYouMean(String sort, String name) {
        return "Did you mean " + quote("${" + sort + "." + name + "}")
                + "? If it is meant as text, waive this finding.";
    }
}
