package dev.metaplan.dataworks.sql.layout;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.sql.token.Phrases;
import dev.metaplan.dataworks.sql.token.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows the marks that tools write at both ends of a script, or of a part of one. A script that is cut between two statements
 * shows it in no other way.
 */
public final class Brackets {
    private static final List<Pair> PAIRS = List.of(
            // People often strip the last line for its date. The settings that are put back before it do as well.
            new Pair(
                    "-- (MySQL|MariaDB) dump \\d",
                    "-- Dump completed|SET CHARACTER_SET_CLIENT = @OLD_",
                    "-- Dump completed",
                    true),
            new Pair("-- PostgreSQL database dump\\s*$", "-- PostgreSQL database dump complete", true),
            new Pair("-- PostgreSQL database cluster dump\\s*$", "-- PostgreSQL database cluster dump complete", true),
            new Pair(
                    "-- \\+(goose|migrate) StatementBegin", "-- \\+(goose|migrate) StatementEnd", "StatementEnd", true),
            new Pair("--\\s*migrate:up\\b", "--\\s*migrate:down\\b", "-- migrate:down", false),
            new Pair(
                    "SET @OLD_CHARACTER_SET_CLIENT\\b",
                    "SET CHARACTER_SET_CLIENT = .*@OLD_",
                    "SET CHARACTER_SET_CLIENT",
                    false),
            new Pair("SET @OLD_UNIQUE_CHECKS\\b", "SET .*UNIQUE_CHECKS = .*@OLD_", "SET UNIQUE_CHECKS", false),
            new Pair(
                    "/\\*\\s*Navicat Premium[\\s\\S]*Server Type\\s*: (MySQL|MariaDB)",
                    "SET FOREIGN_KEY_CHECKS = 1",
                    false),
            new Pair("LOCK TABLES \\S+ WRITE", "UNLOCK TABLES", false),
            new Pair(
                    "(START|BEGIN) TRAN|BEGIN( WORK)?$",
                    "COMMIT\\b|ROLLBACK\\b(?! TO)|END( WORK| TRANSACTION)?$",
                    "COMMIT",
                    false),
            // Drizzle writes the tables that it found in a database inside a comment.
            new Pair(
                    "-- Current sql file was generated after introspecting",
                    "(?!)",
                    "its tables outside the comment",
                    false));
    private static final Phrases VERBS = new Phrases("set, lock, unlock, start, begin, commit, rollback, end");
    private static final int TOKENS_OF_A_MARK = 12;

    private final Set<Pair> open = new LinkedHashSet<>();
    private final Set<Pair> unclosed = new LinkedHashSet<>();

    /** With {@code always}, the tool never leaves the closing mark out. */
    public record Pair(Pattern opening, Pattern closing, String closingMark, boolean always) {
        Pair(String opening, String closing, String closingMark, boolean always) {
            this(Pattern.compile("(?i)" + opening), Pattern.compile("(?i)" + closing), closingMark, always);
        }

        Pair(String opening, String closing, boolean always) {
            this(opening, closing, closing, always);
        }
    }

    public void statement(List<Token> tokens) {
        if (VERBS.has(tokens.get(0))) {
            mark(tokens.stream().limit(TOKENS_OF_A_MARK).map(Token::text).collect(joining(" ")));
        }
    }

    public void mark(String text) {
        for (Pair pair : PAIRS) {
            if (pair.closing().matcher(text).lookingAt()) {
                open.remove(pair);
            } else if (pair.opening().matcher(text).lookingAt() && !open.add(pair) && pair.always()) {
                // Two dumps were joined, and the first has no end.
                unclosed.add(pair);
            }
        }
    }

    /** The outermost that is not closed. */
    public Optional<Pair> missing() {
        return Stream.concat(unclosed.stream(), open.stream()).findFirst();
    }
}
