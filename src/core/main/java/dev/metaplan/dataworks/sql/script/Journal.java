package dev.metaplan.dataworks.sql.script;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.metaplan.dataworks.sql.query.Effort;
import dev.metaplan.dataworks.sql.query.How;
import dev.metaplan.dataworks.sql.query.Output;
import dev.metaplan.dataworks.sql.query.Provenance;
import dev.metaplan.dataworks.sql.query.Trace;
import dev.metaplan.dataworks.sql.token.Grammar;
import dev.metaplan.dataworks.sql.token.Token;
import dev.metaplan.dataworks.sql.token.Unreadable;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Mentions;
import dev.metaplan.dataworks.text.finding.Position;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.secret.SecretText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Gathers what the statements of one task do. Not thread-safe. */
public final class Journal {
    public static final int MOST_FLOWS = 200_000;
    /** What stays in memory counts for more in the effort. */
    private static final int STEPS_OF_A_TABLE = 2000;

    private static final int MOST_UNREAD = 1000;
    private static final int MOST_WORDS = 50_000;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_]+");
    private static final Pattern QUERY = Pattern.compile("(?i)(insert|select|with|from|merge|update) ");
    /** A star that is not counted, a pattern, a parameter, a whole row as JSON, or a table as a query. */
    private static final Pattern TAKES_ANY_COLUMN =
            Pattern.compile("(?i)(?<!count \\( )\\*|\\.\\+|\\$\\{|jsonb?(_agg)? \\(|(?<!into |overwrite )\\btable\\b");
    /** No id of a lasting table starts like this. */
    private static final String OWN = "#";

    private final Predicate<String> isMask;
    private final Findings findings;
    private Findings current;
    private final List<Flow> flows = new ArrayList<>();
    private final Set<String> undeclared = new HashSet<>();
    private final List<Reading.Use> uses = new ArrayList<>();
    private final List<Reading.Star> stars = new ArrayList<>();
    private final List<Reading.Unread> unread = new ArrayList<>();
    /** The tables that the task has made and not dropped, by the ids that they would have for other tasks. */
    final Map<String, Stored> lasting = new LinkedHashMap<>();

    private final Effort effort = new Effort();
    private int made;
    private long digest;

    /** The predicate says which functions to note on the way of a value. */
    public Journal(Predicate<String> isMask, Mentions mentions) {
        this.isMask = isMask;
        this.findings = new Findings(mentions);
        this.current = findings;
    }

    public Mentions mentions() {
        return findings.mentions();
    }

    void report(Rule rule, Position at, String message, String hint) {
        current.add(rule, at, message, hint);
    }

    /** What a statement did before it turned out to be unreadable is taken back, as it may have been misread. */
    public void attempt(Runnable statement) {
        int flowsBefore = flows.size();
        int starsBefore = stars.size();
        int usesBefore = undeclared.size();
        current = new Findings(findings.mentions());
        try {
            statement.run();
            current.list().forEach(found -> findings.add(found.rule(), found.at(), found.message(), found.hint()));
        } catch (Unreadable e) {
            flows.subList(flowsBefore, flows.size()).clear();
            stars.subList(starsBefore, stars.size()).clear();
            List<Reading.Use> added = uses.subList(usesBefore, uses.size());
            added.forEach(use -> undeclared.remove(use.table().id()));
            added.clear();
            throw e;
        } finally {
            current = findings;
        }
    }

    Trace trace(Grammar grammar) {
        return new Trace(grammar, isMask, current, effort);
    }

    /** Counts against the limit of the whole task. */
    public void spend(long steps) {
        effort.spend(steps);
    }

    public void digest(String text) {
        digest = (digest ^ text.hashCode()) * 0x100000001b3L + text.length();
    }

    /** The case of words takes no part. */
    void digest(List<Token> statement) {
        statement.forEach(token -> digest(token.sort() == Token.Sort.WORD ? token.keyword() : token.text()));
    }

    /** A table of this task alone, unless it is still there at the end. Each creation makes another. */
    Stored make(String label, Stored.Layout layout) {
        spend(STEPS_OF_A_TABLE + 50L * layout.columns().size());
        return new Stored(OWN + made++, label, false, layout);
    }

    /** The table itself, or the one that this task has made in its place. */
    public Stored use(Stored found, Position at) {
        Stored own = lasting.get(found.id());
        if (own == null && !found.declared() && undeclared.add(found.id())) {
            spend(STEPS_OF_A_TABLE);
            uses.add(new Reading.Use(found, at));
        }
        return own == null ? found : own;
    }

    public void write(Stored table, String column, Output value) {
        String known = table.layout().isKnown() ? column : "";
        value.origins().forEach(origin -> add(new Flow(origin, table.id(), known, value.at())));
    }

    /** What decides about the rows bears on each table that the statement writes. */
    public void end(Trace trace, Collection<Stored> written, Position statement) {
        trace.uses().forEach((origin, place) -> {
            Position at = place.equals(Position.NONE) ? statement : place;
            if (origin.how() == How.READ || written.isEmpty()) {
                add(new Flow(origin.then(How.READ), "", "", at));
            } else {
                written.forEach(table -> add(new Flow(origin, table.id(), "", at)));
            }
        });
        trace.stars().forEach((at, names) -> {
            spend(10L * names.size());
            stars.add(new Reading.Star(at, names));
        });
    }

    private void add(Flow flow) {
        if (flows.size() >= MOST_FLOWS) {
            throw new Unreadable.PastLimit("the task has more flows of columns than the limit of " + MOST_FLOWS);
        }
        flows.add(flow);
    }

    /** Notes code that is not understood. Any edit of it changes the digest. It is never shown, as it may hold a password. */
    public void unread(Position at, String message, String hint, String code, boolean mayNameAny) {
        digest(code);
        keepUnread(at, message, hint, code, mayNameAny);
    }

    /** The same for a statement whose tokens are known, so that their layout and case do not count as edits. */
    void unread(Position at, String message, List<Token> statement, boolean mayNameAny) {
        digest(statement);
        keepUnread(at, message, Script.HINT, statement.stream().map(Token::text).collect(joining(" ")), mayNameAny);
    }

    private void keepUnread(Position at, String message, String hint, String code, boolean mayNameAny) {
        findings.add(Rule.UNREAD_SQL, at, message, hint);
        if (unread.size() > MOST_UNREAD) {
            return;
        }
        // What is not kept may name any table.
        Set<String> words = wordsOf(code);
        boolean isCut = unread.size() == MOST_UNREAD || words.size() == MOST_WORDS;
        boolean namesItsColumns = !isCut
                && QUERY.matcher(code).lookingAt()
                && !TAKES_ANY_COLUMN.matcher(code).find();
        unread.add(new Reading.Unread(at, SecretText.masked(message), words, mayNameAny || isCut, namesItsColumns));
    }

    static Set<String> wordsOf(String text) {
        return BETWEEN_WORDS
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .distinct()
                .limit(MOST_WORDS)
                .collect(toSet());
    }

    public void pastLimit(Position at, Unreadable.PastLimit cause) {
        String message = "This is not read: " + cause.getMessage();
        findings.add(Rule.LIMIT_EXCEEDED, at, message, "Split it into several statements or files.");
    }

    public Reading reading(String file) {
        Map<String, String> shared = new HashMap<>();
        Map<String, Stored.Layout> created = new LinkedHashMap<>();
        lasting.forEach((id, own) -> {
            shared.put(own.id(), id);
            created.put(id, own.layout());
        });
        List<Flow> named = shared.isEmpty()
                ? flows
                : flows.stream().map(flow -> flow.between(shared)).toList();
        List<Flow> folded = List.of();
        try {
            folded = made == shared.size() ? named : withReadsOfSteps(named);
        } catch (Unreadable.PastLimit e) {
            pastLimit(Position.startOf(file), e);
        }
        List<Finding> found = findings.list().stream().distinct().toList();
        return new Reading(
                distinct(folded), found, created, List.copyOf(uses), List.copyOf(stars), List.copyOf(unread), digest);
    }

    /** What goes into a step and no further is still read. */
    private static List<Flow> withReadsOfSteps(List<Flow> flows) {
        Predicate<String> isStep = id -> id.startsWith(OWN);
        List<Flow> kept = flows.stream()
                .filter(flow ->
                        !(flow.table().isEmpty() && isStep.test(flow.from().table())))
                .toList();
        List<Flow> folded = Folding.of(kept, isStep, 5L * MOST_FLOWS);
        flows.stream()
                .filter(flow ->
                        isStep.test(flow.table()) && !isStep.test(flow.from().table()))
                .forEach(flow -> folded.add(new Flow(flow.from().as(How.READ), "", "", flow.at())));
        return folded;
    }

    /** Two columns have one flow of data for each set of masks, of the kind that changes most. A read counts only where there is nothing else. */
    public static List<Flow> distinct(List<Flow> flows) {
        record Key(Provenance from, Set<String> masks, String table, String column) {}
        Map<Key, Flow> kept = new LinkedHashMap<>();
        Set<Provenance> followed = new HashSet<>();
        for (Flow flow : flows) {
            Provenance from = flow.from();
            Key key = from.how().carriesData()
                    ? new Key(from.as(How.IDENTITY), from.masks(), flow.table(), flow.column())
                    : new Key(from.as(from.how()), Set.of(), flow.table(), flow.column());
            kept.merge(
                    key,
                    flow,
                    (first, later) -> later.from().how().compareTo(first.from().how()) > 0 ? later : first);
            if (!flow.table().isEmpty()) {
                followed.add(from.as(How.READ));
            }
        }
        return kept.values().stream()
                .filter(flow -> !flow.table().isEmpty()
                        || !followed.contains(flow.from().as(How.READ)))
                .toList();
    }
}
