package dev.metaplan.dataworks.sql.shell;

import dev.metaplan.dataworks.sql.token.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program that takes SQL.
 *
 * @param dialect what the program's server speaks, unless the task names a related one
 * @param database empty unless an option names one
 * @param outputs the files that get the results of its queries
 */
public record ClientRun(
        Dialect dialect, List<Piece> sql, Map<String, String> parameters, String database, List<String> outputs) {
    private static final Pattern STARTERS =
            Pattern.compile("(.*/)?(sudo|nohup|env|exec|command|time|timeout|nice|eval|ssh|docker|kubectl|xargs)");
    private static final Pattern SQL_OPTION =
            Pattern.compile("(?s)(--(?:execute|command|query)=?|-[NSBstrvAqX]*[ecq])(.*)");
    private static final Pattern DEFINITION =
            Pattern.compile("(?s)--?(?:hivevar|hiveconf|define|d|var)[= ]([^=]+)=(.*)");
    private static final Pattern DATABASE = Pattern.compile("(?:--(?:database|project)=?|-D)([^=]*)");
    private static final Pattern OUTPUT = Pattern.compile("-o|--output(?:_file)?(?:=(.*))?");
    private static final Pattern TAKES_A_VALUE =
            Pattern.compile("-[uhPS]|--(user|host|port|socket|default-character-set|protocol)");
    /** A variable with no known value may as well hold options, so its name must say what it is. */
    private static final Pattern BARE_DATABASE = Pattern.compile("(?i)\\w+|\\$\\{\\w*(db|database|db_?name|schema)}");

    private static final Pattern VARIABLE_PROGRAM = Pattern.compile("(?i)^\\$\\{([a-z]+?)(_?(bin|cmd|cli|path))?}$");

    /** The program may follow others that start it, such as sudo. The function reads a file that the script wrote. */
    static Optional<ClientRun> in(
            List<Piece> command, Optional<Piece> input, List<String> outputs, Function<String, Optional<Piece>> files) {
        for (int i = 0;
                i < command.size()
                        && (i == 0 || STARTERS.matcher(command.get(0).text()).matches());
                i++) {
            String word = command.get(i).text();
            // A variable that the script does not set is often named after its program.
            String name = VARIABLE_PROGRAM
                    .matcher(word.substring(word.lastIndexOf('/') + 1))
                    .replaceFirst("$1");
            Dialect dialect = dialectOf(word.startsWith("${") ? name.toLowerCase(Locale.ROOT) : name);
            if (dialect != null && (i == 0 || !command.get(i - 1).text().equals("-u"))) {
                return Optional.of(of(dialect, command.subList(i + 1, command.size()), input, outputs, files));
            }
        }
        return Optional.empty();
    }

    private static @Nullable Dialect dialectOf(String program) {
        return switch (program) {
            case "hive", "beeline", "impala-shell" -> Dialect.HIVE;
            case "spark-sql", "spark3-sql" -> Dialect.SPARK;
            case "odpscmd" -> Dialect.MAXCOMPUTE;
            case "mysql", "mariadb" -> Dialect.MYSQL;
            case "psql" -> Dialect.POSTGRESQL;
            default -> null;
        };
    }

    private static ClientRun of(
            Dialect dialect,
            List<Piece> arguments,
            Optional<Piece> input,
            List<String> printedTo,
            Function<String, Optional<Piece>> files) {
        List<Piece> sql = new ArrayList<>();
        Map<String, String> parameters = new HashMap<>();
        String database = "";
        List<String> outputs = printedTo;
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i).text();
            Piece next = i + 1 < arguments.size() ? arguments.get(i + 1) : new Piece();
            Matcher option = SQL_OPTION.matcher(word);
            Matcher named = DATABASE.matcher(word);
            Matcher definition = DEFINITION.matcher(word.contains("=") ? word : word + " " + next.text());
            Matcher output = OUTPUT.matcher(word);
            if (option.matches()
                    && takesSql(dialect, option.group(1))
                    && (option.group(2).isEmpty() || option.group(2).matches("(?s).*\\s.*|\\$\\{.*"))) {
                sql.add(option.group(2).isEmpty() ? next : arguments.get(i).from(option.end(1)));
                i += option.group(2).isEmpty() ? 1 : 0;
            } else if (word.equals("-f") && dialect != Dialect.MYSQL) {
                files.apply(next.text()).ifPresent(sql::add);
            } else if (definition.matches()) {
                parameters.put(definition.group(1), definition.group(2));
                i += word.contains("=") ? 0 : 1;
            } else if (output.matches() && dialect != Dialect.MYSQL) {
                outputs = List.of(output.group(1) != null ? output.group(1) : next.text());
            } else if (named.matches() && (dialect == Dialect.MYSQL || word.startsWith("--"))) {
                database = named.group(1).isEmpty() ? next.text() : named.group(1);
            } else if (TAKES_A_VALUE.matcher(word).matches() && dialect == Dialect.MYSQL) {
                i++;
            } else if (dialect == Dialect.MYSQL && BARE_DATABASE.matcher(word).matches() && database.isEmpty()) {
                database = word;
            } else if (word.matches("jdbc:hive2://[^/]*/\\w+(;.*)?")) {
                database = word.replaceFirst("jdbc:hive2://[^/]*/(\\w+).*", "$1");
            }
        }
        if (sql.isEmpty()) {
            input.ifPresent(sql::add);
        }
        return new ClientRun(
                dialect, sql.stream().filter(piece -> piece.length() > 0).toList(), parameters, database, outputs);
    }

    ClientRun printingTo(List<String> files) {
        return new ClientRun(dialect, sql, parameters, database, files);
    }

    private static boolean takesSql(Dialect dialect, String option) {
        return option.startsWith("--")
                || (dialect == Dialect.POSTGRESQL
                        ? option.endsWith("c")
                        : option.endsWith("e") || (option.equals("-q") && dialect == Dialect.HIVE));
    }
}
