package dev.metaplan.dataworks.sql.token;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A vocabulary, looked up by the first word of each phrase. */
public final class Phrases {
    private final Map<String, List<List<String>>> byFirstWord;

    /** Takes phrases in lower case, with commas between them. */
    public Phrases(String phrases) {
        byFirstWord = Stream.of(phrases.split(","))
                .map(phrase -> List.of(phrase.strip().split("\\s+")))
                .sorted(Comparator.<List<String>>comparingInt(List::size)
                        .reversed()
                        .thenComparing(phrase -> phrase.contains("?")))
                .collect(groupingBy(phrase -> phrase.get(0)));
    }

    /** The longest comes first. */
    public List<List<String>> startingWith(Token token) {
        return byFirstWord.getOrDefault(token.keyword(), List.of());
    }

    public boolean has(Token token) {
        return byFirstWord.containsKey(token.keyword());
    }
}
