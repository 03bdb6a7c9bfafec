package dev.metaplan.dataworks.sql.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;

/** The values of a script's variables. Each branch has its own, and where branches meet only a common one stays known. Not thread-safe. */
final class ShellVariables {
    private static final Pattern CONDITION = Pattern.compile("(?is)\\s*(and|or|where|limit)\\s.*");
    private static final Pattern FROM = Pattern.compile("(?i)\\b(from|values)\\b");

    /**
     * An if, a case, a loop or a subshell.
     *
     * @param before the values that its branches have replaced
     * @param after those that its finished branches have left
     */
    private record Block(boolean subshell, Map<String, Optional<Piece>> before, Map<String, List<Piece>> after) {}

    private final Map<String, Piece> values = new HashMap<>();
    private final Deque<Block> blocks = new ArrayDeque<>();
    private final IntConsumer spend;

    /** The function is told of the work that branches take. */
    ShellVariables(IntConsumer spend) {
        this.spend = spend;
    }

    /** What stands for a value that is not known. SQL reads it as a parameter. */
    static Piece unknown(String name, int offset) {
        return Piece.of("${" + name + "}", offset);
    }

    Optional<Piece> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    void set(String name, Optional<Piece> value) {
        if (!blocks.isEmpty()) {
            blocks.element().before().putIfAbsent(name, get(name));
        }
        values.compute(name, (any, old) -> value.orElse(null));
    }

    void openBlock() {
        blocks.push(new Block(false, new HashMap<>(), new HashMap<>()));
    }

    void openSubshell() {
        blocks.push(new Block(true, new HashMap<>(), new HashMap<>()));
    }

    /** What a subshell has set is gone when it ends. */
    void closeSubshell() {
        for (boolean closed = false;
                !closed && !blocks.isEmpty();
                closed = blocks.pop().subshell()) {
            nextBranch();
        }
    }

    void nextBranch() {
        Block block = blocks.peek();
        if (block != null) {
            block.before().forEach((name, old) -> {
                spend.accept(1);
                get(name)
                        .filter(value -> old.filter(value::equals).isEmpty())
                        .ifPresent(value -> block.after()
                                .computeIfAbsent(name, any -> new ArrayList<>())
                                .add(value));
                values.compute(name, (any, value) -> old.orElse(null));
            });
        }
    }

    void closeBlock(int offset) {
        nextBranch();
        Block block = blocks.poll();
        if (block != null) {
            block.after().forEach((name, choices) -> {
                get(name).ifPresent(choices::add);
                choices.forEach(choice -> spend.accept(choice.length()));
                set(name, Optional.of(oneOf(choices).orElseGet(() -> unknown(name, offset))));
            });
        }
    }

    /** Whole statements are all read, and so is a condition that may be left out. */
    private static Optional<Piece> oneOf(List<Piece> choices) {
        if (choices.stream().map(Piece::text).distinct().count() == 1) {
            return Optional.of(choices.get(0));
        }
        List<Piece> filled =
                choices.stream().filter(choice -> !choice.text().isBlank()).toList();
        if (filled.size() == 1 && CONDITION.matcher(filled.get(0).text()).matches()) {
            return Optional.of(filled.get(0));
        }
        boolean whole = filled.stream()
                .allMatch(choice -> StraySql.startOfSql(choice.text()) >= 0
                        && FROM.matcher(choice.text()).find());
        return whole ? Optional.of(Piece.join(filled, "\n;")) : Optional.empty();
    }
}
