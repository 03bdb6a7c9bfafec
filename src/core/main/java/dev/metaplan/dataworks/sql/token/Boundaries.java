package dev.metaplan.dataworks.sql.token;

import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import java.util.regex.Pattern;

/** Follows the tokens of a statement, and says where it ends. Many scripts do without semicolons. */
final class Boundaries {
    private static final Phrases ALONE = new Phrases("else, loop, repeat, exception");
    private static final Phrases CONDITIONS = new Phrases("if, elsif, elseif, when, case");
    private static final Phrases LOOPS = new Phrases("while, for, foreach");
    private static final Phrases BEFORE_A_VERB = new Phrases("grant, revoke, deny, audit, noaudit, show, explain");
    private static final Phrases RESERVED = new Phrases("""
            create, use, exec, execute, begin, print, insert, declare, while, return, commit, rollback, raiserror, grant,
            truncate, goto, dbcc, open, close, fetch, deallocate, break, continue, waitfor""");
    private static final Pattern TABLE = Pattern.compile("(?i)[\\s\\h]+table\\b");
    private static final Pattern COMMENT_ON = Pattern.compile("(?i)\\s+on\\s+(table|column)\\b");
    private static final Pattern DATABASE = Pattern.compile("(?i)[\\s\\h]+(?!(index|key)\\b)\\S");
    private static final Pattern TRANSACTION = Pattern.compile(
            "(?i)\\s*(;|(work|tran|transaction|distributed|isolation|read|statement|try|catch|not)\\b)");
    private static final Pattern NOT_A_BLOCK = Pattern.compile("(?i)\\s+(if|loop|while|repeat|for)\\b");
    private static final Pattern COLUMN = Pattern.compile("(?i)\\s+column\\b");
    private static final Pattern OBJECT = Pattern.compile(
            "(?i)\\s+(table|view|index|proc|procedure|function|trigger|schema|database|type|sequence)\\b");
    private static final Pattern IF_EXISTS = Pattern.compile("(?i)\\s+exists\\s+[^\\s(]");
    private static final Pattern OPTION = Pattern.compile("(?i)\\s*(\\(|(null|default)\\b)");

    private final Lexer lexer;
    private final Grammar grammar;
    private final Token first;
    private Token last = Tokens.NONE;
    private boolean inRoutine;
    private int parentheses;
    private int blocks;

    Boundaries(Lexer lexer, Grammar grammar, Token first) {
        this.lexer = lexer;
        this.grammar = grammar;
        this.first = first;
    }

    /** Whether the statement cannot end with the tokens so far. */
    boolean needsMore() {
        return parentheses > 0
                || last.is(",")
                || (last.is("values")
                        && first.is("insert")
                        && !grammar.has(Trait.POSTGRES_KEYS)
                        && !grammar.has(Trait.TRANSACT_SQL));
    }

    void enterRoutine() {
        inRoutine = true;
    }

    /** Takes each token of the statement, before the lexer moves on. */
    boolean endsAfter(Token token) {
        Token before = last;
        last = token;
        if (token.sort() != Sort.WORD) {
            parentheses += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            return false;
        } else if (before.sort() == Sort.END) {
            return ALONE.has(token) || (token.is("begin") && !lexer.sees(TRANSACTION));
        } else if (parentheses == 0 && !before.is(".")) {
            blocks += (token.is("case") && !before.is("end")) || (inRoutine && token.is("begin")) ? 1 : 0;
            blocks -= blocks > 0 && token.is("end") && !(inRoutine && lexer.sees(NOT_A_BLOCK)) ? 1 : 0;
        }
        return parentheses == 0
                && blocks == 0
                && ((token.is("then") && CONDITIONS.has(first))
                        || ((token.is("loop") || token.is("do")) && LOOPS.has(first))
                        || (first.is("begin") && token.is("atomic")));
    }

    boolean endsBefore(Token token) {
        if (inRoutine) {
            return endsRoutine(token);
        } else if (token.sort() != Sort.WORD) {
            return token.is(";") || (token.is("\\") && grammar.has(Trait.DOLLAR_QUOTES));
        } else if (parentheses != 0) {
            // The parenthesis was never closed.
            return token.startsLine() && token.is("create") && lexer.sees(TABLE);
        } else if (last.is(",") || last.is(".") || BEFORE_A_VERB.has(last)) {
            return false;
        } else if (grammar.has(Trait.TRANSACT_SQL)) {
            return blocks == 0 && startsTransactSql(token);
        }
        return (token.is("begin") && first.is("declare") && !grammar.has(Trait.MYSQL_KEYS)) || startsLine(token);
    }

    private boolean endsRoutine(Token token) {
        if (grammar.has(Trait.SQL_PLUS)) {
            // PL/SQL has no such statements, so the slash is missing.
            return last.is(";") && startsLine(token);
        }
        // Hive's CREATE FUNCTION ends with the name of a class or a file.
        boolean ends = token.is(";") || (last.sort() == Sort.STRING && token.is("create") && token.startsLine());
        return ends && blocks == 0 && !lexer.hasOwnDelimiter() && !grammar.has(Trait.TRANSACT_SQL);
    }

    private boolean startsLine(Token token) {
        return token.startsLine()
                && switch (token.keyword()) {
                    case "create" -> true;
                    case "alter", "rename" -> lexer.sees(TABLE);
                    // PostgreSQL has ALTER PUBLICATION ... DROP TABLE.
                    case "drop" -> lexer.sees(TABLE) && !grammar.has(Trait.POSTGRES_KEYS);
                    case "comment" -> lexer.sees(COMMENT_ON);
                    case "use" -> lexer.sees(DATABASE);
                    default -> first.is("use") && !last.is("use");
                };
    }

    private boolean startsTransactSql(Token token) {
        return switch (token.keyword()) {
            case "alter" -> !last.is("or") && !lexer.sees(COLUMN);
            case "drop" -> !first.is("alter") || lexer.sees(OBJECT);
            case "if" -> !lexer.sees(IF_EXISTS);
            case "set" -> !lexer.sees(OPTION) && !first.is("update");
            case "update", "delete" -> !last.is("on");
            case "select" -> !last.is("as");
            case "else", "end" -> true;
            case "throw", "merge", "with", "revoke", "deny" -> first.is("if");
            default -> RESERVED.has(token);
        };
    }
}
