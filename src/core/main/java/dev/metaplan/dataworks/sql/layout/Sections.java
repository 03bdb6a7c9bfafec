package dev.metaplan.dataworks.sql.layout;

import dev.metaplan.dataworks.sql.token.Dialect;
import dev.metaplan.dataworks.sql.token.Statements;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the comments by which migration tools part one script into what runs and what does not. */
public final class Sections {
    /** Ends the statement before it in any dialect. */
    public static final String END = "--> statement-breakpoint";

    private static final String UNDO_WORDS =
            "(\\+(goose|migrate)\\s+|migrate:)down\\b.*|//\\s*@undo\\b.*|-*\\s*!downs\\s*|-*\\s*create above / drop below\\s*-*\\s*";
    private static final String REDO_WORDS = "(\\+(goose|migrate)\\s+|migrate:)up\\b.*|-*\\s*!ups\\s*";
    private static final Pattern UNDO = comment(UNDO_WORDS);
    private static final Pattern REDO = comment(REDO_WORDS);
    private static final Pattern SEPARATOR =
            comment("\\+(goose|migrate)\\s+statementend\\b.*|>\\s*statement-breakpoint\\s*");

    private static final Pattern UP_HEADING = heading("up|upgrade|forward|升级");
    private static final Pattern DOWN_HEADING = heading("down|downgrade|undo|rollback|revert|回滚");
    private static final Pattern DISABLED_STATEMENT = comment("(alter|drop|create|rename|delete|update|insert)\\s.*");

    private static final Pattern LIQUIBASE = comment("liquibase\\s*formatted.*");
    private static final Pattern CHANGE_SET = comment("changeset\\s+(?:\"[^\"]+\"|[^:]+):\\s*(?:\"[^\"]+\"|\\S+)(.*)");
    private static final Pattern PRECONDITIONS = comment("preconditions\\b(.*)");
    private static final Pattern PRECONDITION = comment("precondition-(\\S+)\\s+(.*)");
    private static final Pattern IGNORED_LINES = comment("ignoreLines:(start|\\d{1,9})\\b.*");
    private static final Pattern END_OF_IGNORED_LINES = comment("ignoreLines:end\\b.*");
    private static final Pattern INCLUDE = comment("include(?:All)?\\s+(?:.*\\s)?(?:file|path):(\\S+).*");

    private final ChangeSets changeSets;
    private boolean liquibase;
    private boolean headed;
    private boolean mayUndo;
    private boolean skipsOnFailure;
    private String attributes = "1";
    private String preconditions = "1";

    /** What a comment can ask for. */
    public interface Listener {
        /** An SQL expression decides whether the statements from here on run. */
        void condition(String expression);

        void include(String name);
    }

    public Sections(Dialect dialect) {
        this.changeSets = new ChangeSets(dialect);
    }

    private static Pattern comment(String text) {
        return Pattern.compile("(?i)(?:--|#)\\s*+(?:" + text + ")");
    }

    private static Pattern heading(String words) {
        return comment(
                "[-=*#+@/\\[\\s]*+(migration\\s+)?(" + words + ")\\s*+(migration|script|sql|脚本|语句)?[-=*#:：\\]\\s]*+");
    }

    /** Whether the comment ends a statement that has no semicolon. */
    public boolean ends(String comment) {
        return isUndo(comment)
                || SEPARATOR.matcher(comment).matches()
                || (liquibase
                        && (CHANGE_SET.matcher(comment).matches()
                                || IGNORED_LINES.matcher(comment).matches()));
    }

    private boolean isUndo(String comment) {
        return UNDO.matcher(comment).matches()
                || (headed && DOWN_HEADING.matcher(comment).matches());
    }

    /** A heading that no tool knows has come, so people may run the rest only to go back. */
    public boolean mayUndo() {
        return mayUndo;
    }

    public void read(String comment, Statements script, Listener listener) {
        if (isUndo(comment)) {
            script.skipLines(line -> REDO.matcher(line.strip()).matches()
                    || (headed && UP_HEADING.matcher(line.strip()).matches()));
        } else if (liquibase) {
            readLiquibase(comment, script, listener);
        } else {
            liquibase = LIQUIBASE.matcher(comment).matches();
            headed |= UP_HEADING.matcher(comment).matches();
            mayUndo = DOWN_HEADING.matcher(comment).matches()
                    || (mayUndo && !DISABLED_STATEMENT.matcher(comment).matches());
        }
    }

    private void readLiquibase(String comment, Statements script, Listener listener) {
        Matcher line = CHANGE_SET.matcher(comment);
        if (line.matches()) {
            UnaryOperator<String> written = attributes(line.group(1));
            attributes = changeSets.condition(written);
            preconditions = "1";
            skipsOnFailure = false;
            script.endLinesWith(ChangeSets.delimiter(written.apply("endDelimiter")));
        } else if (line.usePattern(PRECONDITIONS).matches()) {
            skipsOnFailure = ChangeSets.skipsOn(attributes(line.group(1)).apply("onFail"));
        } else if (line.usePattern(PRECONDITION).matches()) {
            preconditions = ChangeSets.both(preconditions, precondition(line.group(1), line.group(2)));
        } else {
            if (line.usePattern(INCLUDE).matches()) {
                listener.include(line.group(1));
            } else if (line.usePattern(IGNORED_LINES).matches()) {
                ignore(line.group(1), script);
            }
            return;
        }
        listener.condition(skipsOnFailure ? ChangeSets.both(attributes, preconditions) : attributes);
    }

    private static void ignore(String lines, Statements script) {
        if (lines.equalsIgnoreCase("start")) {
            script.skipLines(END_OF_IGNORED_LINES.asMatchPredicate());
        } else {
            int left = Integer.parseInt(lines);
            while (left > 0 && script.skipLines(line -> true)) {
                left--;
            }
        }
    }

    private String precondition(String name, String rest) {
        String[] check = rest.replaceFirst("^expectedResult:", "").split("\\s+", 2);
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "sql-check" -> changeSets.precondition("sqlCheck", any -> check[0], check[check.length - 1]);
            case "table-exists" ->
                changeSets.precondition("tableExists", key -> attributes(rest).apply(key.replace("Name", "")), "");
            default -> Migration.UNDECIDED;
        };
    }

    private static UnaryOperator<String> attributes(String text) {
        return name -> {
            Matcher value = Pattern.compile("(?i)(?<!\\S)" + name + ":(?:\"([^\"]*)\"|(\\S*))")
                    .matcher(text);
            return !value.find() ? "" : value.group(1) != null ? value.group(1) : value.group(2);
        };
    }
}
