package dev.metaplan.dataworks.text.finding;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers as {@link Wording#nearest} does, for many questions about many names. Names that start alike share the work of
 * comparing that start, and are passed over together once it is too far from what was typed.
 */
public final class SpellingIndex {
    private final List<String> choices;
    private volatile @Nullable List<Word> sorted;

    private record Word(String lower, int place) {}

    public SpellingIndex(List<String> choices) {
        this.choices = choices;
    }

    public String suggest(String typed, String otherwise) {
        return Wording.suggest(typed, nearest(typed).stream().toList(), otherwise);
    }

    public Optional<String> nearest(String typed) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        for (int edits = 0; edits <= Wording.mostEdits(wanted) && edits < wanted.length(); edits++) {
            int place = firstWithin(edits, wanted);
            if (place < choices.size()) {
                return Optional.of(choices.get(place));
            }
        }
        return Optional.empty();
    }

    private List<Word> words() {
        List<Word> words = sorted;
        if (words == null) {
            words = IntStream.range(0, choices.size())
                    .mapToObj(i -> new Word(choices.get(i).toLowerCase(Locale.ROOT), i))
                    .sorted(Comparator.comparing(Word::lower))
                    .toList();
            sorted = words;
        }
        return words;
    }

    /** Sorted words from one index up to another that share their first letters, and the distances of those letters. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Branch(int from, int to, int letters, int[] distances) {}

    private int firstWithin(int edits, String wanted) {
        List<Word> words = words();
        int first = choices.size();
        int[] start = IntStream.rangeClosed(-edits, edits)
                .map(length -> length < 0 || length > wanted.length() ? edits + 1 : length)
                .toArray();
        Deque<Branch> open = new ArrayDeque<>(List.of(new Branch(0, words.size(), 0, start)));
        while (!open.isEmpty()) {
            Branch branch = open.pop();
            int depth = branch.letters();
            int whole = wanted.length() - depth + edits;
            for (int from = branch.from(), to; from < branch.to(); from = to) {
                Word word = words.get(from);
                if (word.lower().length() == depth) {
                    to = from + 1;
                    first = whole >= 0 && whole <= 2 * edits && branch.distances()[whole] <= edits
                            ? Math.min(first, word.place())
                            : first;
                } else {
                    to = endOfRun(words, from, branch.to(), depth);
                    int[] next = step(
                            branch.distances(), wanted, depth + 1, word.lower().charAt(depth));
                    if (Arrays.stream(next).anyMatch(distance -> distance <= edits)) {
                        open.push(new Branch(from, to, depth + 1, next));
                    }
                }
            }
        }
        return first;
    }

    /** The next row of the Levenshtein table. Only the band around its diagonal can stay within the limit. */
    private static int[] step(int[] row, String wanted, int letters, char letter) {
        int edits = row.length / 2;
        int[] next = new int[row.length];
        for (int i = 0; i < next.length; i++) {
            int length = letters - edits + i;
            int distance = edits + 1;
            if (length >= 0 && length <= wanted.length()) {
                distance = length == 0 ? letters : row[i] + (wanted.charAt(length - 1) == letter ? 0 : 1);
                distance = i + 1 < row.length ? Math.min(distance, row[i + 1] + 1) : distance;
                distance = i > 0 ? Math.min(distance, next[i - 1] + 1) : distance;
            }
            next[i] = distance;
        }
        return next;
    }

    private static int endOfRun(List<Word> words, int from, int to, int depth) {
        char letter = words.get(from).lower().charAt(depth);
        int low = from + 1;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (words.get(middle).lower().charAt(depth) == letter) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
