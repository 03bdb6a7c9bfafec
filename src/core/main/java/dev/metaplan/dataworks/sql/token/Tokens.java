package dev.metaplan.dataworks.sql.token;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.text.finding.Position;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A cursor over the tokens of a statement, or of a part of one. */
public final class Tokens {
    private static final Phrases COMPLEX_TYPES =
            new Phrases("array <, map <, struct <, uniontype <, row <, multiset <, agg_state <, variant <");
    public static final Token NONE = new Token(Sort.END, "", "", Position.NONE, false, false);

    private final List<Token> tokens;
    private final Grammar grammar;
    private int next;

    public Tokens(List<Token> tokens, Grammar grammar) {
        this.tokens = tokens;
        this.grammar = grammar;
    }

    /** Those of a name or a type that stands in a text. */
    public static Tokens of(String text, Grammar grammar) {
        var lexer = new Lexer(new StringReader(text), grammar, Position.startOf(""), comment -> false);
        List<Token> tokens = Stream.generate(lexer::next)
                .takeWhile(token -> token.sort() != Sort.END)
                .limit(Statements.MOST_TOKENS)
                .toList();
        if (tokens.size() == Statements.MOST_TOKENS) {
            throw Unreadable.PastLimit.ofTokens();
        }
        return new Tokens(tokens, grammar);
    }

    /** The same, all with the place of that text in its file. */
    public static Tokens of(String text, Grammar grammar, Position at) {
        return new Tokens(
                of(text, grammar).tokens.stream().map(token -> token.placed(at)).toList(), grammar);
    }

    public Grammar grammar() {
        return grammar;
    }

    /** A second cursor at the same place, to look ahead with. */
    public Tokens copy() {
        return new Tokens(rest(), grammar);
    }

    public List<Token> rest() {
        return tokens.subList(next, tokens.size());
    }

    /** The tokens from the place of an earlier copy up to the cursor. */
    public Tokens since(Tokens earlier) {
        return new Tokens(tokens.subList(tokens.size() - earlier.rest().size(), next), grammar);
    }

    public boolean atEnd() {
        return next >= tokens.size();
    }

    public Token peek() {
        return peek(0);
    }

    public Token peek(int ahead) {
        return next + ahead >= 0 && next + ahead < tokens.size() ? tokens.get(next + ahead) : NONE;
    }

    /** From the start of an earlier token to the end of the last one that was taken. */
    public Position from(Token first) {
        return first.at().through(peek(-1).at());
    }

    /** Where the next token stands or, at the end, the last one. */
    public Position at() {
        return tokens.isEmpty() ? Position.NONE : peek(atEnd() ? -1 : 0).at();
    }

    public Token take() {
        if (atEnd()) {
            throw unexpected("more");
        }
        return tokens.get(next++);
    }

    public void take(int count) {
        for (int i = 0; i < count; i++) {
            take();
        }
    }

    /** Whether these words come next. */
    public boolean sees(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        return true;
    }

    public boolean sees(Sort sort) {
        return peek().sort() == sort;
    }

    public boolean sees(Phrases phrases) {
        return lengthOf(phrases) > 0;
    }

    /** Passes over these words if they come next. */
    public boolean accept(String... words) {
        boolean seen = sees(words);
        next += seen ? words.length : 0;
        return seen;
    }

    /** Passes over the longest phrase that comes next. */
    public boolean accept(Phrases phrases) {
        int length = lengthOf(phrases);
        next += length;
        return length > 0;
    }

    private int lengthOf(Phrases phrases) {
        for (List<String> phrase : phrases.startingWith(peek())) {
            int matched = 1;
            while (matched < phrase.size() && peek(matched).is(phrase.get(matched))) {
                matched++;
            }
            if (matched == phrase.size()) {
                return matched;
            }
        }
        return 0;
    }

    public void acceptAll(Phrases phrases) {
        while (accept(phrases)) {}
    }

    public void expect(String word) {
        if (!accept(word)) {
            throw unexpected(quote(word));
        }
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw unexpected("the end of the statement");
        }
    }

    public boolean isDecoded() {
        return tokens.stream().noneMatch(Token::isUndecoded);
    }

    public void requireDecoded() {
        if (!isDecoded()) {
            throw new Unreadable("it is in another encoding");
        }
    }

    /** Moves past these words where they next stand outside parentheses, or else to the end. */
    public boolean seek(String... words) {
        while (!atEnd() && !sees(words)) {
            skip();
        }
        return accept(words);
    }

    public boolean has(String... words) {
        return copy().seek(words);
    }

    /** False only if the word is surely not in the rest. It looks at no more than so many tokens. */
    public boolean hasSoon(String word, int most) {
        List<Token> rest = rest();
        return rest.size() > most || rest.stream().anyMatch(token -> token.is(word));
    }

    /** Stops before the first of these words that stands outside parentheses. One must come. */
    public void skipTo(String... words) {
        while (!List.of(words).contains(peek().keyword())) {
            skip();
        }
    }

    /** Takes the tokens before the first place outside parentheses where the test holds, or else the rest. */
    public Tokens before(BooleanSupplier stops) {
        int start = next;
        while (!atEnd() && !stops.getAsBoolean()) {
            skip();
        }
        return new Tokens(tokens.subList(start, next), grammar);
    }

    public void skipRest() {
        next = tokens.size();
    }

    /** Passes over a token, a whole parenthesis, or a whole complex type. */
    public void skip() {
        boolean complex = peek(1).is("<") && COMPLEX_TYPES.has(peek());
        next += complex ? 1 : 0;
        String open = complex ? "<" : sees("[") ? "[" : "(";
        String close = complex ? ">" : sees("[") ? "]" : ")";
        int depth = 0;
        do {
            Token token = take();
            depth += token.is(open) ? 1 : token.is(close) ? -1 : 0;
        } while (depth > 0);
    }

    /** A name as the server stores it. */
    public String name() {
        if (sees(Sort.SYMBOL)) {
            throw unexpected("a name");
        }
        return grammar.shortened(sees(Sort.WORD) ? grammar.folded(take().text()) : take().text());
    }

    /** The parts of a name with dots in it. SQL Server lets the schema be empty. */
    public List<String> path() {
        List<String> parts = new ArrayList<>(List.of(name()));
        while (accept(".")) {
            parts.add(sees(".") ? "" : name());
        }
        return parts;
    }

    /** A text after an optional equals sign. */
    public String string() {
        accept("=");
        if (!sees(Sort.STRING)) {
            throw unexpected("a text in quotes");
        }
        String text = strings();
        if (text.contains(Variables.GAP)) {
            throw new Unreadable("a text in it is known only when it runs");
        }
        return text;
    }

    /** Joins the strings that come next, if any. */
    public String strings() {
        var text = new StringBuilder();
        while (sees(Sort.STRING)) {
            text.append(take().text());
        }
        return text.toString();
    }

    /** What a parenthesis holds. */
    public Tokens group() {
        if (!sees("(")) {
            throw unexpected("(");
        }
        int start = next;
        skip();
        return new Tokens(tokens.subList(start + 1, next - 1), grammar);
    }

    /** The items of a list in parentheses. */
    public List<Tokens> list() {
        return group().items();
    }

    /** The same, or none if no parenthesis comes next. */
    public List<Tokens> optionalList() {
        return sees("(") ? list() : List.of();
    }

    /** The rest, parted at the commas that stand outside parentheses and complex types. */
    public List<Tokens> items() {
        List<Tokens> items = new ArrayList<>();
        while (!atEnd()) {
            items.add(until(","));
        }
        return items;
    }

    /** The tokens up to a word, which is passed over, or to the end. */
    public Tokens until(String word) {
        Tokens taken = before(() -> sees(word));
        accept(word);
        return taken;
    }

    /** A string is not repeated, as it may be a password. */
    public Unreadable unexpected(String expected) {
        return new Unreadable(
                atEnd()
                        ? "it ends too early"
                        : "line " + peek().at().line() + " has " + (sees(Sort.STRING) ? "a text" : quote(peek().text()))
                                + " where " + expected + " belongs",
                at());
    }
}
