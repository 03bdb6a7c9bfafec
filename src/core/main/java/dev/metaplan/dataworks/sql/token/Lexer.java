package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.text.finding.Position;
import java.io.Reader;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Gives a script's tokens one by one. */
final class Lexer {
    /** Of a token or a statement that is read. Data may be of any length, as it is not kept. */
    static final int MOST_CHARACTERS = 8_000_000;

    private static final Pattern GO = Pattern.compile("(?i)go\\h*(\\d+\\h*)?;?\\h*(?=--|\n|\\z)");
    private static final Pattern SLASH = Pattern.compile("/\\h*(?=\n|\\z)");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([\\p{L}_][\\p{L}\\d_]*)?\\$");
    private static final Pattern ORACLE_QUOTE = Pattern.compile("(?i)n?q'\\S");
    private static final Pattern RAW_QUOTE = Pattern.compile("[rR]['\"]");
    private static final Pattern START_OF_CODE = Pattern.compile("(?i)#code\\b");
    private static final Pattern END_OF_CODE = Pattern.compile("(?i)#end\\h+code");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}\n]*}|\\$\\(\\w+\\)");
    private static final Pattern VERSION = Pattern.compile("/\\*!(?!999999)\\d*");
    private static final Pattern END_OF_ROWS = Pattern.compile("\\\\\\.\\s*");
    private static final Pattern START_OF_COMMENT = Pattern.compile("(?s).*?\\*/|.*");
    private static final Optional<String> SPACE = Optional.of("");
    private static final String FULL_WIDTH = "，；（）";

    private final Characters script;
    private final String file;
    private final Grammar grammar;
    private final StringBuilder source = new StringBuilder();
    private final Predicate<String> wantsComment;
    private String delimiter = "";
    private Pattern placedDelimiter = Pattern.compile("");
    private boolean versioned;
    private boolean inData;
    private boolean inSetting;
    private boolean spaced;
    private int line;
    private int column;
    private int lastLine;

    Lexer(Reader reader, Grammar grammar, Position start, Predicate<String> wantsComment) {
        this.wantsComment = wantsComment;
        this.script = new Characters(reader, start);
        this.file = start.file();
        this.grammar = grammar;
    }

    /** That of the last token, or of a quote or a comment that has no end. */
    Position at() {
        return new Position(file, line, column, script.line(), script.column());
    }

    /** While it is set, strings come without their text. */
    void inData(boolean data) {
        inData = data;
    }

    /** While it is set, a comment must follow a space, as a path or a value may hold the signs that start one. */
    void inSetting(boolean setting) {
        inSetting = setting;
    }

    /** Whether the last token, or what there is of it, has bytes of another encoding. */
    boolean hasUndecoded() {
        return !inData && (source.indexOf(String.valueOf(Token.UNDECODED)) >= 0 || source.indexOf("\0") >= 0);
    }

    boolean inVersionedComment() {
        return versioned;
    }

    boolean hasOwnDelimiter() {
        return !delimiter.isEmpty();
    }

    void useDelimiter(String text, boolean atLineEnd) {
        delimiter = text.equals(";") ? "" : text;
        placedDelimiter = Pattern.compile(Pattern.quote(delimiter) + (atLineEnd ? "\\h*(\n|\\z)" : ""));
    }

    /** Whether such text follows the last token. */
    boolean sees(Pattern pattern) {
        return !script.match(pattern).isEmpty();
    }

    String restOfLine() {
        return script.restOfLine();
    }

    /** The rows after COPY are not SQL. */
    void skipRows() {
        if (!skipLines(END_OF_ROWS.asMatchPredicate())) {
            throw new Unreadable("the rows after COPY have no end");
        }
    }

    /** Up to and with the first line that fits. False if none does. */
    boolean skipLines(Predicate<String> isLast) {
        while (script.peek(0) != Characters.END) {
            if (isLast.test(script.restOfLine())) {
                return true;
            }
        }
        return false;
    }

    Token next() {
        spaced = false;
        for (Optional<String> gap = skipSpace(); gap.isPresent(); gap = skipSpace()) {
            spaced = true;
            if (!gap.get().isEmpty() && wantsComment.test(gap.get())) {
                return new Token(Sort.COMMENT, gap.get(), gap.get(), at(), true, line > lastLine);
            }
        }
        source.setLength(0);
        int first = script.peek(0);
        if (first == Characters.END) {
            return token(Sort.END, "");
        } else if (acceptBreak(first)) {
            return token(Sort.BREAK, "");
        } else if (first == '\'' || (first == '"' && !grammar.has(Trait.DOUBLE_QUOTED_NAMES))) {
            return quoted(Sort.STRING, grammar.escapes());
        } else if (first == '"' || first == '`' || (first == '[' && grammar.has(Trait.TRANSACT_SQL))) {
            return quoted(Sort.QUOTED_NAME, Escapes.NONE);
        } else if (first == '$' && grammar.has(Trait.DOLLAR_QUOTES) && sees(DOLLAR_QUOTE)) {
            String tag = script.match(DOLLAR_QUOTE);
            return enclosed(tag, tag);
        } else if ("nNqQ".indexOf(first) >= 0 && grammar.has(Trait.SQL_PLUS) && sees(ORACLE_QUOTE)) {
            String open = script.match(ORACLE_QUOTE);
            char mark = open.charAt(open.length() - 1);
            int pair = "[({<".indexOf(mark);
            return enclosed(open, (pair < 0 ? mark : "])}>".charAt(pair)) + "'");
        } else if ((first == 'r' || first == 'R') && grammar.has(Trait.RAW_STRINGS) && sees(RAW_QUOTE)) {
            String quote = String.valueOf((char) script.peek(1));
            boolean bracketed = grammar.has(Trait.PROJECTS) && script.peek(2) == '(';
            return bracketed ? enclosed("r" + quote + "(", ")" + quote) : enclosed("r" + quote, quote);
        } else if (script.peek(1) == '\'' && "nNeE".indexOf(first) >= 0) {
            take();
            return quoted(Sort.STRING, first == 'e' || first == 'E' ? Escapes.C : grammar.escapes());
        } else if (isLetter(first)
                || (first == '@' && !grammar.has(Trait.SQL_PLUS) && !grammar.has(Trait.POSTGRES_KEYS))) {
            return word();
        }
        take();
        int wide = grammar.has(Trait.FULL_WIDTH) ? FULL_WIDTH.indexOf(first) : -1;
        return token(Sort.SYMBOL, wide < 0 ? source.toString() : ",;()".substring(wide, wide + 1));
    }

    /** Passes over a space or a comment if one comes next, and gives the start of the comment. */
    private Optional<String> skipSpace() {
        line = script.line();
        column = script.column();
        int first = script.peek(0);
        if (isSpace(first)) {
            script.take();
        } else if ((first != '-' && first != '#' && first != '/' && first != '*')
                || (inSetting && !spaced && first != '-')) {
            return Optional.empty();
        } else if (first == '#' && grammar.has(Trait.PROJECTS) && sees(START_OF_CODE)) {
            skipCode();
        } else if ((script.sees("--") && !seesDoubleMinus())
                || (first == '#' && (grammar.has(Trait.HASH_COMMENTS) || script.sees("# --- !")) && !seesDelimiter())) {
            return Optional.of(script.restOfLine());
        } else if (versioned && script.accept("*/")) {
            versioned = false;
        } else if (!script.sees("/*")) {
            return Optional.empty();
        } else if (grammar.has(Trait.VERSIONED_COMMENTS) && sees(VERSION)) {
            versioned = script.accept(script.match(VERSION));
        } else {
            String start = script.match(START_OF_COMMENT);
            skipComment();
            return Optional.of(start);
        }
        return SPACE;
    }

    /** In MySQL, {@code a--1} is a sum. */
    private boolean seesDoubleMinus() {
        return !spaced
                && line == lastLine
                && Character.isDigit(script.peek(2))
                && grammar.has(Trait.VERSIONED_COMMENTS)
                && !grammar.has(Trait.HIVE_NAMES);
    }

    /** MaxCompute lets the Java or Python of a function stand in the script. */
    private void skipCode() {
        while (script.peek(0) != '#' || !sees(END_OF_CODE)) {
            if (script.take() == Characters.END) {
                throw new Unreadable("the code of a function is never closed");
            }
        }
        script.accept(script.match(END_OF_CODE));
    }

    /** Web pages and editors leave spaces that do not break, and joined files have a byte order mark inside. */
    private static boolean isSpace(int letter) {
        return Character.isWhitespace(letter)
                || Character.isSpaceChar(letter)
                || letter == Characters.BYTE_ORDER_MARK
                || letter == 0x200B
                || letter == 0x1A;
    }

    private void skipComment() {
        script.accept("/*");
        for (int depth = 1; depth > 0; ) {
            if (script.accept("*/")) {
                depth--;
            } else if (grammar.has(Trait.NESTED_COMMENTS) && script.accept("/*")) {
                depth++;
            } else if (script.take() == Characters.END) {
                throw new Unreadable("a comment is never closed");
            }
        }
    }

    private boolean seesDelimiter() {
        return hasOwnDelimiter() && script.sees(delimiter) && sees(placedDelimiter);
    }

    private boolean acceptBreak(int first) {
        if (seesDelimiter()) {
            return script.accept(delimiter);
        }
        Pattern command = first == '/' ? SLASH : GO;
        return line > lastLine
                && grammar.has(first == '/' ? Trait.SQL_PLUS : Trait.TRANSACT_SQL)
                && sees(command)
                && script.accept(script.match(command));
    }

    private boolean isLetter(int letter) {
        return Character.isLetterOrDigit(letter)
                || (letter > 0x7F && Character.isUnicodeIdentifierPart(letter) && !isSpace(letter))
                || letter == '_'
                || letter == '$'
                || letter == Token.UNDECODED
                || Character.isSurrogate((char) letter)
                || (letter == '#' && grammar.has(Trait.HASH_IN_NAMES))
                || (letter == '&' && grammar.has(Trait.SQL_PLUS));
    }

    /** A variable is part of its word, and so is the point of a number. */
    private Token word() {
        boolean digits = true;
        do {
            digits &= Character.isDigit(script.peek(0));
            take(script.peek(0) == '$' ? Math.max(1, script.match(VARIABLE).length()) : 1);
        } while ((isLetter(script.peek(0)) || (digits && script.peek(0) == '.')) && !seesDelimiter());
        return token(Sort.WORD, source.toString());
    }

    private Token quoted(Sort sort, Escapes escapes) {
        int open = take();
        char mark = (char) (open == '[' ? ']' : open);
        int start = source.length();
        for (int letter = take(); letter != mark || script.peek(0) == mark; letter = take()) {
            if (letter == mark || (letter == '\\' && escapes != Escapes.NONE)) {
                take();
            }
        }
        return token(sort, inData ? "" : escapes.resolve(source.substring(start, source.length() - 1), mark));
    }

    private Token enclosed(String open, String close) {
        take(open.length());
        while (!script.sees(close)) {
            take();
        }
        String text = inData ? "" : source.substring(open.length());
        take(close.length());
        return token(Sort.STRING, text);
    }

    private void take(int count) {
        for (int i = 0; i < count; i++) {
            take();
        }
    }

    private int take() {
        int letter = script.take();
        if (letter == Characters.END) {
            throw new Unreadable("a quote is never closed");
        } else if (source.length() <= (inData ? 64 : MOST_CHARACTERS)) {
            source.append((char) letter);
        }
        return letter;
    }

    private Token token(Sort sort, String text) {
        var token = new Token(sort, text, sort.isBare() ? text : source.toString(), at(), spaced, line > lastLine);
        lastLine = script.line();
        return token;
    }
}
