package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.joining;

import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Grammar.Trait;
import dev.metaplan.dataworks.sql.token.Statements;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Token.Sort;
import dev.metaplan.dataworks.sql.token.Tokens;
import dev.metaplan.dataworks.sql.token.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the parameters that have a value, as a scheduler or a client does before the server sees the text. Not thread-safe. */
final class Parameters {
    private static final Pattern USE = Pattern.compile("\\$\\{(?:hivevar:|hiveconf:|var:|env:)?([^}]*)}");
    private static final Pattern SETTING = Pattern.compile("(?is)(?:hivevar:|hiveconf:|var:)?([\\w.]+) ?= ?(.*)");
    private static final int LONGEST_VALUE = 10_000;

    private final Map<String, String> values;
    private final Grammar grammar;
    private final Journal journal;

    Parameters(Map<String, String> values, Grammar grammar, Journal journal) {
        this.journal = journal;
        this.values = new HashMap<>(values);
        this.grammar = grammar;
    }

    /** Takes what follows SET. The names of settings are parameters too in Hive and Spark. */
    void set(List<Token> rest) {
        Matcher setting = SETTING.matcher(rest.stream()
                .map(token -> (token.spaced() ? " " : "") + token.source())
                .collect(joining())
                .strip());
        if (grammar.has(Trait.HIVE_NAMES)
                && setting.matches()
                && setting.group(2).length() < LONGEST_VALUE) {
            values.put(setting.group(1), setting.group(2));
        }
    }

    /** The tokens of a value all have the place of its parameter. */
    List<Token> fill(List<Token> statement) {
        List<Token> tokens = joinTemplates(statement);
        List<Token> filled = new ArrayList<>(tokens.size());
        for (Token token : tokens) {
            String text = values.isEmpty() || !token.text().contains("${")
                    ? token.text()
                    : USE.matcher(token.text()).replaceAll(use -> {
                        String value = values.getOrDefault(use.group(1), use.group());
                        journal.spend(value.length());
                        return Matcher.quoteReplacement(value);
                    });
            if (text.equals(token.text())) {
                filled.add(token);
            } else if (token.sort() != Sort.WORD) {
                filled.add(
                        new Token(token.sort(), text, token.source(), token.at(), token.spaced(), token.startsLine()));
            } else {
                for (Token part : joinTemplates(Tokens.of(text, grammar).rest())) {
                    boolean spaced =
                            part.spaced() || (token.spaced() && part.at().column() == 1);
                    filled.add(new Token(part.sort(), part.text(), part.source(), token.at(), spaced, false));
                }
            }
            if (filled.size() > Statements.MOST_TOKENS) {
                throw Unreadable.PastLimit.ofTokens();
            }
        }
        return filled;
    }

    /** The placeholders of templates and date patterns, as in <code>t_{{ ds }}</code> and {@code $[yyyymmdd]}, become parameters. */
    private List<Token> joinTemplates(List<Token> tokens) {
        if (tokens.stream()
                .noneMatch(token -> token.sort() == Sort.SYMBOL
                        ? token.text().equals("{")
                        : token.sort() == Sort.WORD && token.text().endsWith("$"))) {
            return tokens;
        }
        List<Token> joined = new ArrayList<>();
        boolean glues = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token before = joined.isEmpty() ? Tokens.NONE : joined.get(joined.size() - 1);
            boolean opens = (token.is("{")
                            && (i + 1 == tokens.size() || !tokens.get(i + 1).is("%")))
                    || (token.is("[") && before.text().endsWith("$") && !token.spaced());
            int end = opens && !opensMap(tokens, i) ? closing(tokens, i) : i;
            if (end > i) {
                String name = tokens.subList(i, end).stream()
                        .filter(part -> part.sort() == Sort.WORD)
                        .map(Token::text)
                        .collect(joining("."));
                token = token.wordThrough(tokens.get(end), "${" + name + "}");
            }
            if ((glues || end > i) && !token.spaced() && token.sort() == Sort.WORD && before.sort() == Sort.WORD) {
                journal.spend(before.text().length());
                joined.set(joined.size() - 1, before.wordThrough(token, before.text() + token.text()));
            } else {
                joined.add(token);
            }
            glues = end > i;
            i = end;
        }
        return joined;
    }

    /** StarRocks and Doris write a map in braces. */
    private boolean opensMap(List<Token> tokens, int start) {
        return grammar.has(Trait.KEY_MODELS)
                && start + 2 < tokens.size()
                && tokens.get(start + 2).is(":");
    }

    /** The start itself if no bracket closes it soon. */
    private static int closing(List<Token> tokens, int start) {
        String open = tokens.get(start).text();
        for (int i = start, depth = 0; i < Math.min(tokens.size(), start + 100); i++) {
            depth += tokens.get(i).is(open) ? 1 : tokens.get(i).is(open.equals("{") ? "}" : "]") ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return start;
    }
}
