package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.text.finding.Position;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a script's statements one by one. BEGIN, ELSE and an IF with its condition are statements of their own, and a
 * stored routine is one statement.
 */
public final class Statements {
    public static final int MOST_TOKENS = 500_000;
    private static final int TOKENS_OF_DATA = 64;
    private static final int TOKENS_OF_HEAD = 16;
    private static final int LONGEST_COMMAND = 4000;
    private static final String DELIMITER = "delimiter";
    private static final Phrases REMARKS = new Phrases("rem, remark, pro, prompt");
    private static final Phrases DATA = new Phrases("insert, replace, upsert, merge, update, delete, values");
    private static final Phrases SETTINGS = new Phrases("set, setproject, add");
    private static final Phrases DEFINING = new Phrases("create, alter, drop, rename");
    private static final Phrases ROUTINES = new Phrases("procedure, proc, function, trigger, event, package, body");
    private static final Phrases NOT_ROUTINES = new Phrases("table, view, index, schema, database, sequence, as, on");
    private static final Pattern FROM_STDIN = Pattern.compile("(?i)copy\\b.*\\bfrom\\s+stdin\\b.*");
    private static final Pattern TABLE = Pattern.compile("(?i)\\s+table\\b");
    private static final Pattern LABEL = Pattern.compile("(?i)\\s*:\\s*(begin|loop|while|repeat)\\b");

    private final Lexer lexer;
    private final Grammar grammar;
    private @Nullable Token pending;
    private boolean between;
    private boolean keepsData;

    /** What a script holds next. */
    public record Statement(Form form, List<Token> tokens, Position at, Ending ending) {
        Statement(Form form, List<Token> tokens) {
            this(form, tokens, tokens.get(0).at(), Ending.MARKED);
        }
    }

    /** All but the first are for a statement that the end of the text has ended. */
    public enum Ending {
        MARKED,
        /** Its last word is whole. */
        WITH_ITS_LINE,
        INSIDE_A_LINE,
        /** It cannot end there. */
        BROKEN
    }

    public enum Form {
        SQL,
        /** It changes rows, and only its start was kept. */
        DATA,
        /** A dump sets up its session in comments that only MySQL runs. */
        SETTING,
        COMMENT,
        ROUTINE,
        /** A line for the client: its first token, and the rest as one string. */
        COMMAND,
        BREAK,
        /** Only its start was kept. */
        TOO_LONG
    }

    /** Comments are given if they stand between statements, or if they end one. */
    public Statements(Reader reader, Grammar grammar, Position start, Predicate<String> endsStatement) {
        this.lexer = new Lexer(reader, grammar, start, comment -> between || endsStatement.test(comment));
        this.grammar = grammar;
    }

    /** From now on, a statement that changes rows is given whole, as any other is. */
    public Statements keepingData() {
        keepsData = true;
        return this;
    }

    /** Where the text could not be read on. */
    public Position at() {
        return lexer.at();
    }

    /** Whether the text that could not be read to its end has bytes of another encoding. */
    public boolean endedUndecoded() {
        return lexer.hasUndecoded();
    }

    /** Goes on after the first line that fits. False if none does. */
    public boolean skipLines(Predicate<String> isLast) {
        return lexer.skipLines(isLast);
    }

    public void endLinesWith(String delimiter) {
        lexer.useDelimiter(delimiter, true);
    }

    /** In a block, no line is for the client. */
    public Optional<Statement> next(boolean inBlock) {
        while (true) {
            lexer.inData(false);
            lexer.inSetting(false);
            between = true;
            Token first = take();
            between = false;
            if (first.sort() == Sort.END) {
                if (lexer.inVersionedComment()) {
                    throw new Unreadable("a comment is never closed");
                }
                return Optional.empty();
            } else if (first.sort() == Sort.COMMENT) {
                return Optional.of(new Statement(Form.COMMENT, List.of(first)));
            } else if (first.sort() == Sort.BREAK) {
                return Optional.of(new Statement(Form.BREAK, List.of(first)));
            } else if (first.is(DELIMITER) || first.keyword().startsWith(DELIMITER + "$")) {
                // A dollar sign is a letter, so the word may have taken in the delimiter.
                String rest = first.text().substring(DELIMITER.length()) + lexer.restOfLine();
                lexer.useDelimiter(rest.replaceAll("^\\h+|\\h.*|['\"`]", ""), false);
            } else if (grammar.words().commands().has(first) && (!inBlock || first.sort() == Sort.SYMBOL)) {
                return Optional.of(command(first));
            } else if (first.sort() == Sort.WORD && lexer.sees(LABEL)) {
                take();
            } else if (first.is("<") && inBlock) {
                // The rest of a label such as <<outer>>.
                for (int i = 0; i < "<x>>".length(); i++) {
                    take();
                }
            } else if (!first.is(";")) {
                return Optional.of(read(first));
            }
        }
    }

    private Token take() {
        Token token = pending == null ? lexer.next() : pending;
        pending = null;
        return token;
    }

    private Statement command(Token first) {
        String rest = lexer.restOfLine().strip();
        // In SQL*Plus a hyphen after a space carries a command on to the next line.
        while (grammar.has(Trait.SQL_PLUS)
                && rest.endsWith(" -")
                && !REMARKS.has(first)
                && rest.length() < LONGEST_COMMAND) {
            rest = rest.substring(0, rest.length() - 1) + lexer.restOfLine().strip();
        }
        if (FROM_STDIN.matcher(rest).matches()) {
            lexer.skipRows();
        }
        return new Statement(Form.COMMAND, List.of(first, new Token(Sort.STRING, rest, rest, first.at(), true, false)));
    }

    private Statement read(Token first) {
        boolean setting = lexer.inVersionedComment() && !DEFINING.has(first);
        boolean data = !keepsData && DATA.has(first) && !(first.is("replace") && lexer.sees(TABLE));
        Ending ending = Ending.MARKED;
        boolean mayBeRoutine = first.is("create") || (first.is("alter") && grammar.has(Trait.TRANSACT_SQL));
        boolean routine = false;
        boolean rows = false;
        long characters = 0;
        List<Token> tokens = new ArrayList<>(List.of(first));
        lexer.inData(data);
        lexer.inSetting(grammar.has(Trait.HIVE_NAMES) && SETTINGS.has(first));
        var boundaries = new Boundaries(lexer, grammar, first);
        Token last = first;
        while (!boundaries.endsAfter(last)) {
            Token token = take();
            if (token.sort() == Sort.END) {
                ending = boundaries.needsMore()
                        ? Ending.BROKEN
                        : token.startsLine() ? Ending.WITH_ITS_LINE : Ending.INSIDE_A_LINE;
                break;
            } else if (token.sort() == Sort.BREAK || token.sort() == Sort.COMMENT || boundaries.endsBefore(token)) {
                pending = token;
                break;
            }
            mayBeRoutine &= tokens.size() < TOKENS_OF_HEAD && !NOT_ROUTINES.has(token);
            if (mayBeRoutine && !routine && ROUTINES.has(token)) {
                routine = true;
                boundaries.enterRoutine();
            }
            rows |= first.is("copy") && last.is("from") && token.is("stdin");
            characters += data ? 0 : token.source().length();
            boolean kept = data
                    ? tokens.size() < TOKENS_OF_DATA || token.is("create") || last.is("create")
                    : characters <= Lexer.MOST_CHARACTERS;
            if (kept && tokens.size() < MOST_TOKENS) {
                tokens.add(token);
            }
            last = token;
            if (keepsData && tokens.size() == MOST_TOKENS) {
                // A task is read no further, so its end need not be found.
                break;
            }
        }
        if (rows) {
            lexer.skipRows();
        }
        boolean tooLong = characters > Lexer.MOST_CHARACTERS || tokens.size() == MOST_TOKENS;
        Form form =
                setting ? Form.SETTING : data ? Form.DATA : tooLong ? Form.TOO_LONG : routine ? Form.ROUTINE : Form.SQL;
        return new Statement(form, tokens, first.at().through(last.at()), ending);
    }
}
