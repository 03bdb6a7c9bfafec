package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.sql.syntax.Cursor;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Reads a half-typed statement for an editor. Where the reader stops, it adds what is most often missing or leaves something
 * out, and tries again. The build never does this: what is mended is a guess.
 */
final class Mending {
    private static final List<String> MISSING = List.of(")", "select 1", "end", "then 1", "1", "and 1", "= 1", ",");
    private static final int MOST_REPAIRS = 8;
    /** The work on one statement, counted in the tokens of all its tries. */
    private static final int MOST_TOKENS = 30_000;

    private final Grammar grammar;
    private final Consumer<Cursor> reader;
    private int tokensLeft = MOST_TOKENS;

    private Mending(Grammar grammar, Consumer<Cursor> reader) {
        this.grammar = grammar;
        this.reader = reader;
    }

    static void run(List<Token> statement, Grammar grammar, Mentions mentions, Consumer<Cursor> reader) {
        new Mending(grammar, reader).reads(statement, Integer.MAX_VALUE, 0);
        // The reader does not always stop where something is missing: an open call takes the next FROM for its own, as
        // EXTRACT does.
        int cursor = cursorIn(statement);
        for (String closing : List.of(")", "))", ")))", "and 1")) {
            if (cursor >= 0 && mentions.offers().isEmpty()) {
                var mending = new Mending(grammar, reader);
                mending.reads(mending.spliced(statement, cursor + 1, 0, closing), Integer.MAX_VALUE, 0);
            }
        }
    }

    /** A repair counts only if the reader then leaves no more tokens unread than before. */
    private boolean reads(List<Token> tokens, int unreadBefore, int repairs) {
        var in = new Cursor(new Tokens(tokens, grammar), /* keepsUnused= */ true);
        try {
            reader.accept(in);
            return true;
        } catch (Unreadable.PastLimit e) {
            throw e;
        } catch (Unreadable e) {
            int unread = in.tokens.rest().size();
            tokensLeft -= tokens.size();
            if (unread > unreadBefore || repairs == MOST_REPAIRS) {
                return false;
            }
            for (List<Token> repaired : repairs(tokens, tokens.size() - unread)) {
                if (tokensLeft > 0 && reads(repaired, unread, repairs + 1)) {
                    return true;
                }
            }
            return false;
        }
    }

    private List<List<Token>> repairs(List<Token> tokens, int stop) {
        List<List<Token>> all = new ArrayList<>();
        int cursor = cursorIn(tokens);
        boolean hasRest = stop > 0 && stop < tokens.size();
        // The semicolon between two statements may be what is missing.
        if (hasRest
                && stop < cursor
                && tokens.get(stop).keyword().matches("select|insert|with|create|update|delete|merge")) {
            all.add(tokens.subList(stop, tokens.size()));
        }
        // Some can be added again and again, and mend nothing.
        String added = tokens.stream()
                .filter(token -> token.at().equals(Position.NONE))
                .map(Token::text)
                .collect(joining(" "));
        MISSING.stream()
                .filter(text -> !text.matches("(and|=) 1|,") || !added.contains(text))
                .forEach(text -> all.add(spliced(tokens, stop, 0, text)));
        if (hasRest && stop > cursor && tokens.get(stop).startsLine()) {
            all.add(tokens.subList(0, stop));
        }
        if (hasRest && stop != cursor) {
            all.add(spliced(tokens, stop, 1, ""));
        }
        return all;
    }

    private List<Token> spliced(List<Token> tokens, int at, int removed, String added) {
        List<Token> changed = new ArrayList<>(tokens.subList(0, at));
        changed.addAll(Tokens.of(added, grammar, Position.NONE).rest());
        changed.addAll(tokens.subList(at + removed, tokens.size()));
        return changed;
    }

    private static int cursorIn(List<Token> tokens) {
        return IntStream.range(0, tokens.size())
                .filter(i -> tokens.get(i).text().contains(Mentions.CURSOR))
                .findFirst()
                .orElse(-1);
    }
}
