package dev.metaplan.dataworks.sql.shell;

import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.document.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a script's commands once, in the order of its lines and through every branch. Not thread-safe. */
public final class Shell {
    private static final int MOST_CHARACTERS = 4_000_000;
    private static final int DEEPEST = 50;
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*)(\\+?)=");
    private static final Pattern SQL_FILE = Pattern.compile("(?i).*\\.[sh]ql");

    /** What a script gives to its clients, and what looks like SQL and reaches none. The places are those of the file. */
    public record Found(List<ClientRun> clients, List<Stray> strays, Places places) {}

    public record Stray(int index, String text) {}

    /** A quote, a parenthesis or a function that starts at this index has no end. */
    static final class Unclosed extends RuntimeException {
        private final int index;

        Unclosed(int index) {
            super(null, null, false, false);
            this.index = index;
        }
    }

    /**
     * What the commands of a function, or of the script itself, are given.
     *
     * @param outputs the files that they print to, unless they say otherwise
     * @param hidden the values that its local variables hide
     */
    private record Caller(
            List<Piece> arguments, Optional<Piece> input, List<String> outputs, Map<String, Optional<Piece>> hidden) {}

    private final String text;
    private final ShellVariables variables = new ShellVariables(this::spend);
    final Map<String, Piece> files = new HashMap<>();
    private final Map<String, Integer> functions = new LinkedHashMap<>();
    private final Set<String> called = new HashSet<>();
    private final List<ClientRun> clients = new ArrayList<>();
    private final StraySql strays = new StraySql();
    private Caller caller = new Caller(new ArrayList<>(), Optional.empty(), List.of(), new HashMap<>());
    /** Set while the end of a function's definition is looked for. */
    private boolean skipping;

    /** For each open block, the number of clients before it. */
    private final Deque<Integer> blocks = new ArrayDeque<>();

    private int depth;
    private long spent;

    private Shell(String text) {
        this.text = text;
    }

    /** The lines of the text end in a line feed. */
    public static Found read(String file, String text) {
        var shell = new Shell(text);
        // A file that is too long is refused before its lines are listed.
        shell.spend(text.length() / 2);
        var places = new Places(file, text);
        try {
            shell.commands(new Words(text, 0, text.length(), shell), '\0');
            List.copyOf(shell.functions.keySet()).stream()
                    .filter(name -> !shell.called.contains(name))
                    .forEach(name -> shell.call(name, List.of(), Optional.empty(), List.of()));
        } catch (Unclosed e) {
            throw new Unreadable("a quote or a bracket is never closed", places.at(e.index));
        }
        return new Found(shell.clients, shell.strays.beside(shell.clients), places);
    }

    void spend(int characters) {
        spent += characters + 1;
        if (spent > MOST_CHARACTERS) {
            throw new Unreadable.PastLimit("its commands, variables and functions come to more than the limit of "
                    + MOST_CHARACTERS + " characters");
        }
    }

    Optional<Piece> valueOf(String name) {
        List<Piece> arguments = arguments();
        if (name.equals("@") || name.equals("*")) {
            return arguments.isEmpty() ? Optional.empty() : Optional.of(Piece.join(arguments, " "));
        }
        return name.matches("[1-9]")
                ? arguments.stream().skip(name.charAt(0) - '1').findFirst()
                : variables.get(name);
    }

    List<Piece> arguments() {
        return caller.arguments();
    }

    /** Reads commands whose output becomes part of a word. Where that goes is not followed, so it is an end point like a file. */
    Optional<Piece> outputOf(Words words, char closing) {
        Caller outer = caller;
        caller = new Caller(outer.arguments(), outer.input(), List.of("shell-variable"), outer.hidden());
        variables.openSubshell();
        Optional<Piece> output = commands(words, closing);
        variables.closeSubshell();
        caller = outer;
        return output;
    }

    private Optional<Piece> commands(Words words, char closing) {
        if (++depth > DEEPEST) {
            throw new Unreadable.PastLimit("its commands are nested deeper than the limit of " + DEEPEST + " levels");
        }
        Optional<Piece> output = new CommandReader(this, words, closing).read();
        depth--;
        return output;
    }

    /** Passes over the body. A function is read where it is called, as its variables may be set only by then. */
    void define(String function, Words body) {
        functions.put(function, body.at);
        boolean outer = skipping;
        skipping = true;
        commands(body, '}');
        skipping = outer;
    }

    void nextBranch() {
        if (!skipping) {
            variables.nextBranch();
        }
    }

    /** One that the script has written. */
    Optional<Piece> file(String name) {
        Optional<Piece> content = Optional.ofNullable(files.get(name));
        content.ifPresent(found -> spend(found.length()));
        return content.map(found -> found.from(0));
    }

    /** Runs the commands of a line, which pipes may join. It gives what the last one prints, if that is a known text. */
    Optional<Piece> run(List<Command> line, int offset) {
        if (skipping) {
            return Optional.empty();
        }
        Deque<List<String>> destinations = new ArrayDeque<>();
        for (int i = line.size() - 1; i >= 0; i--) {
            Command command = line.get(i);
            destinations.push(command.destinations(
                    command.piped() && !destinations.isEmpty() ? destinations.element() : caller.outputs()));
            spend(destinations.element().size());
        }
        Optional<Piece> output = Optional.empty();
        boolean piped = false;
        for (Command command : line) {
            Optional<Piece> input = command.inputs().isEmpty()
                    ? (piped ? output : caller.input())
                    : Optional.of(command.inputs().get(0));
            input.ifPresent(given -> spend(given.length()));
            List<Piece> words = withoutKeywords(command.words(), offset);
            if (command.conditional()) {
                variables.openBlock();
            }
            output = run(command, withoutAssignments(words, command.declaresLocals()), input, destinations.pop());
            if (command.conditional()) {
                variables.closeBlock(offset);
            }
            piped = command.piped();
        }
        return output;
    }

    private List<Piece> withoutKeywords(List<Piece> words, int offset) {
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i).text();
            switch (word) {
                case "if", "case", "do" -> {
                    variables.openBlock();
                    blocks.push(clients.size());
                }
                case "(" -> {
                    variables.openSubshell();
                    blocks.push(clients.size());
                }
                case "{" -> blocks.push(clients.size());
                case ")" -> variables.closeSubshell();
                case "else", "elif" -> variables.nextBranch();
                case "fi", "esac", "done" -> variables.closeBlock(offset);
                default -> {}
            }
            if (!Command.KEYWORDS.contains(word)) {
                return words.subList(i, words.size());
            }
        }
        return List.of();
    }

    /** An assignment before a program is for that program alone. */
    private List<Piece> withoutAssignments(List<Piece> words, boolean local) {
        List<Piece> rest = words.stream()
                .dropWhile(word -> ASSIGNMENT.matcher(word.text()).lookingAt())
                .toList();
        if (rest.isEmpty() || local) {
            words.forEach(word -> assign(word, local));
        }
        return rest;
    }

    private void assign(Piece word, boolean local) {
        Matcher assignment = ASSIGNMENT.matcher(word.text());
        if (assignment.lookingAt()) {
            String name = assignment.group(1);
            Optional<Piece> old = variables.get(name);
            if (local) {
                caller.hidden().putIfAbsent(name, old);
            }
            var value = new Piece();
            old.filter(any -> !assignment.group(2).isEmpty()).ifPresent(value::add);
            spend(value.length());
            value.add(word.from(assignment.end()));
            strays.note(value);
            variables.set(name, Optional.of(value));
        }
    }

    private Optional<Piece> run(Command command, List<Piece> words, Optional<Piece> input, List<String> outputs) {
        command.inputs().forEach(strays::note);
        if (words.isEmpty()) {
            return Optional.empty();
        }
        List<Piece> rest = words.subList(1, words.size());
        String name = words.get(0).text();
        if (name.equals("exec") && rest.isEmpty()) {
            caller = new Caller(caller.arguments(), caller.input(), outputs, caller.hidden());
        }
        switch (name) {
            case "echo" -> {
                return print(command, Optional.of(Printing.echo(rest)));
            }
            case "printf" -> {
                return print(command, Optional.of(Printing.printf(rest)));
            }
            case "cat" -> {
                return print(command, rest.isEmpty() ? input : file(rest.get(0).text()));
            }
            case "fi", "esac", "done", "}", ")" -> {
                // What the block prints goes where its end says.
                List<ClientRun> inside =
                        clients.subList(blocks.isEmpty() ? clients.size() : blocks.pop(), clients.size());
                spend(inside.size());
                inside.replaceAll(
                        client -> client.outputs().equals(caller.outputs()) ? client.printingTo(outputs) : client);
            }
            case "shift" ->
                arguments().subList(0, Math.min(1, arguments().size())).clear();
            case "for" -> rest.stream().limit(1).forEach(variable -> variables.set(variable.text(), Optional.empty()));
            case "read" -> {
                // With -d it takes a whole text. Otherwise it takes a word or a line, as a rule in a loop.
                boolean whole = rest.stream().anyMatch(option -> option.text().matches("-r?d"));
                rest.forEach(variable -> variables.set(variable.text(), input.filter(any -> whole)));
            }
            default -> {
                words.forEach(strays::note);
                input.ifPresent(strays::note);
                if (functions.containsKey(name)) {
                    return call(name, rest, input, outputs);
                }
                // A variable may hold a program with its options.
                List<Piece> split = Lists.concat(words.get(0).words(), rest);
                ClientRun.in(split, input, outputs, this::file).ifPresent(clients::add);
            }
        }
        return Optional.empty();
    }

    private Optional<Piece> print(Command command, Optional<Piece> printed) {
        for (Command.Output output : command.outputs()) {
            Piece content = output.appends() ? files.getOrDefault(output.file(), new Piece()) : new Piece();
            printed.filter(piece -> piece.length() > 0).ifPresent(piece -> {
                spend(piece.length());
                content.add(piece);
                content.add('\n', piece.offset(piece.length() - 1));
                // Other files are logs, as a rule.
                if (SQL_FILE.matcher(output.file()).matches()) {
                    strays.note(piece);
                }
            });
            files.put(output.file(), content);
        }
        return printed;
    }

    /** A function that calls itself is read once. */
    private Optional<Piece> call(String name, List<Piece> arguments, Optional<Piece> input, List<String> outputs) {
        called.add(name);
        Integer body = functions.remove(name);
        if (body == null) {
            return Optional.empty();
        }
        Caller outer = caller;
        caller = new Caller(new ArrayList<>(arguments), input, outputs, new HashMap<>());
        Optional<Piece> output = commands(new Words(text, body, text.length(), this), '}');
        caller.hidden().forEach(variables::set);
        caller = outer;
        functions.put(name, body);
        return output;
    }
}
