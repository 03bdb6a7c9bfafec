package dev.metaplan.dataworks.sql.shell;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A simple command, with its variables filled in.
 *
 * @param inputs the known texts that its standard input is redirected from
 * @param outputs the files that its standard output is redirected to
 * @param piped its output goes to the next command
 * @param conditional it follows {@code &&} or {@code ||}
 */
record Command(List<Piece> words, List<Piece> inputs, List<Output> outputs, boolean piped, boolean conditional) {
    static final Set<String> KEYWORDS =
            Set.of("if then else elif do while until ! { ( time export local readonly declare -r".split(" ", -1));

    record Output(String file, boolean appends) {}

    static Command of(Piece word) {
        return new Command(List.of(word), List.of(), List.of(), false, false);
    }

    /** The first word after those that may stand before a command; empty if there is none. */
    String name() {
        return words.stream()
                .map(Piece::text)
                .dropWhile(KEYWORDS::contains)
                .findFirst()
                .orElse("");
    }

    boolean declaresLocals() {
        return words.stream().limit(3).anyMatch(word -> word.text().equals("local"));
    }

    /** The files that get what it prints, given those that the next command of the pipe, or else the caller, prints to. */
    List<String> destinations(List<String> onward) {
        Stream<String> copies = !words.isEmpty() && words.get(0).text().equals("tee")
                ? words.stream().skip(1).map(Piece::text).filter(word -> !word.startsWith("-"))
                : Stream.empty();
        return Stream.concat(
                        copies,
                        outputs.isEmpty() ? onward.stream() : outputs.stream().map(Output::file))
                .filter(file -> !file.isEmpty() && !file.startsWith("/dev/"))
                .distinct()
                .toList();
    }
}
