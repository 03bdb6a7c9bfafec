package dev.metaplan.dataworks.sql.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses commands up to a closing mark. Each line goes to the shell before the next is read, as it may set the variables that
 * the next one uses. Not thread-safe.
 */
final class CommandReader {
    /** A word counts for this many characters more, for the memory that it takes. */
    private static final int COST_OF_A_WORD = 10;

    private static final Pattern FUNCTION =
            Pattern.compile("(?:function\\h+([\\w.-]+)\\h*(?:\\(\\h*\\))?|([\\w.-]+)\\h*\\(\\h*\\))\\s*\\{");
    private static final Pattern REDIRECTION = Pattern.compile("([0-9&]?)(>>|>[&|]?)");

    private record Document(String end, boolean expands, List<Piece> into) {}

    private final Shell shell;
    private final Words words;
    private final char closing;
    private final List<Command> line = new ArrayList<>();
    private final List<Document> documents = new ArrayList<>();

    /** What closes each open group. In a case, a parenthesis ends only a pattern. */
    private final Deque<String> groups = new ArrayDeque<>();

    CommandReader(Shell shell, Words words, char closing) {
        this.shell = shell;
        this.words = words;
        this.closing = closing;
    }

    /** Gives what the last command prints, if that is a known text. */
    Optional<Piece> read() {
        int start = words.at;
        Optional<Piece> output = Optional.empty();
        boolean conditional = false;
        for (int open = 0; ; ) {
            int before = words.at;
            words.skipSpace();
            shell.spend(words.at - before);
            char next = words.peek(0);
            boolean closes = words.atEnd() || (next == closing && (open == 0 || closing == '`'));
            if (words.atEnd() && closing != '\0') {
                throw new Shell.Unclosed(start);
            }
            if (closes || words.accept("\n")) {
                documents.forEach(document -> document.into().add(words.document(document.end(), document.expands())));
                documents.clear();
            } else if (next == '(' && words.peek(1) == '(') {
                // In arithmetic, << starts no here-document.
                words.skipBracket();
            } else if (next == '(' || next == ')' || (closing == '}' && (next == '{' || next == '}'))) {
                open += next == (closing == '}' ? '{' : '(') ? 1 : next == closing ? -1 : 0;
                bracket(next);
            } else if (words.accept("&&") || words.accept("||")) {
                conditional = true;
            } else if (words.accept(";;")) {
                shell.nextBranch();
            } else if (!words.accept(";") && !words.accept("&") && !words.accept("|") && !function()) {
                command(List.of(), conditional);
                conditional = false;
            }
            if (documents.isEmpty()
                    && !line.isEmpty()
                    && (closes || !line.get(line.size() - 1).piped())) {
                output = shell.run(line, words.at);
                line.clear();
            }
            if (closes) {
                words.at++;
                return output;
            }
        }
    }

    private void bracket(char mark) {
        words.at++;
        if (mark == '(' || mark == '{') {
            line.add(Command.of(Piece.of(String.valueOf(mark), words.at)));
            groups.push(mark == '(' ? ")" : "}");
        } else if (!groups.isEmpty() && !groups.element().equals("esac")) {
            command(List.of(Piece.of(groups.pop(), words.at)), false);
        }
    }

    private boolean function() {
        Matcher head = FUNCTION.matcher(words.text).region(words.at, words.text.length());
        if (!head.lookingAt()) {
            return false;
        }
        words.at = head.end();
        shell.define(head.group(head.group(1) != null ? 1 : 2), words);
        return true;
    }

    private void command(List<Piece> first, boolean conditional) {
        List<Piece> all = new ArrayList<>(first);
        List<Piece> inputs = new ArrayList<>();
        List<Command.Output> outputs = new ArrayList<>();
        Matcher redirection = REDIRECTION.matcher(words.text);
        for (words.skipSpace(); !endsCommand(); words.skipSpace()) {
            int start = words.at;
            if (words.accept("<<<")) {
                inputs.add(word());
            } else if (words.accept("<<-") || words.accept("<<")) {
                String end = word().text();
                boolean expands = words.text.substring(start, words.at).matches("[^'\"\\\\]*");
                documents.add(new Document(end, expands, inputs));
            } else if (words.accept("<(")) {
                // The command gets the name of a file that holds this output.
                String file = "/dev/fd/" + start;
                shell.outputOf(words, ')').ifPresent(printed -> shell.files.put(file, printed));
                all.add(Piece.of(file, start));
            } else if (words.accept("<")) {
                shell.file(word().text()).ifPresent(inputs::add);
            } else if (redirection.region(start, words.text.length()).lookingAt()) {
                words.at = redirection.end();
                String file = word().text();
                if ("1&".contains(redirection.group(1)) && !redirection.group(2).equals(">&")) {
                    outputs.add(new Command.Output(file, redirection.group(2).equals(">>")));
                }
            } else if (!shell.arguments().isEmpty() && words.accept("\"$@\"")) {
                shell.arguments().forEach(argument -> shell.spend(argument.length() + COST_OF_A_WORD));
                all.addAll(shell.arguments());
            } else {
                all.add(word());
            }
            shell.spend(words.at - start + COST_OF_A_WORD);
        }
        var command = new Command(all, inputs, outputs, words.peek(0) == '|' && words.peek(1) != '|', conditional);
        line.add(command);
        if (command.name().equals("case")) {
            groups.push("esac");
        } else if (command.name().equals("esac") && "esac".equals(groups.peek())) {
            groups.pop();
        }
    }

    private boolean endsCommand() {
        char next = words.peek(0);
        return words.atEnd()
                || "\n;|()".indexOf(next) >= 0
                || (next == '`' && closing == '`')
                || (next == '&' && words.peek(1) != '>');
    }

    private Piece word() {
        words.skipSpace();
        return words.word(closing == '`');
    }
}
