package dev.metaplan.dataworks.goal;

import static java.util.stream.Collectors.toMap;

import dev.metaplan.dataworks.change.Action;
import dev.metaplan.dataworks.change.Judge;
import dev.metaplan.dataworks.document.SourceDirectory;
import dev.metaplan.dataworks.document.SourceFile;
import dev.metaplan.dataworks.finding.Failure;
import dev.metaplan.dataworks.finding.Log;
import dev.metaplan.dataworks.finding.Wording;
import dev.metaplan.dataworks.git.Ancestry;
import dev.metaplan.dataworks.git.Checkout;
import dev.metaplan.dataworks.ledger.Header;
import dev.metaplan.dataworks.ledger.Snapshot;
import dev.metaplan.dataworks.load.Project;
import dev.metaplan.dataworks.model.Consent;
import dev.metaplan.dataworks.model.Environment;
import dev.metaplan.dataworks.model.Estate;
import dev.metaplan.dataworks.model.NotInConsole;
import dev.metaplan.dataworks.plan.Plan;
import dev.metaplan.dataworks.plan.Planner;
import dev.metaplan.dataworks.plan.Service;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * What {@code plan} and {@code deploy} start from: a valid project, its target, and the resources to bring there.
 *
 * @param source the commits that the resources come from; empty for {@code local}
 */
record DeployInput(
        Environment environment,
        List<String> environments,
        boolean hasResourceFiles,
        Estate estate,
        List<Consent> consents,
        NotInConsole notInConsole,
        DeployOptions options,
        LedgerAccess ledger,
        Optional<Header.Source> source)
        implements AutoCloseable {
    private static final int PATHS_NAMED = 5;

    /** A plan may look at uncommitted work; a deploy outside {@code local} takes only what is committed. */
    static DeployInput prepare(Invocation invocation, DeployOptions options, boolean committedOnly) {
        List<Consent> oneOff = Consent.parse(options.allow());
        var validation = new ValidateGoal(invocation);
        List<SourceFile> onDisk = validation.workingFiles();
        Project project = validation.run(onDisk, options.environment());
        Environment environment = project.settings().target(options.environment());
        LedgerAccess ledger = LedgerAccess.open(invocation, project.settings(), environment);
        try {
            Optional<RevCommit> head = ledger.checkout().flatMap(checkout -> checkout.commit(Constants.HEAD));
            if (committedOnly && ledger.checkout().isPresent()) {
                Checkout checkout = ledger.checkout().get();
                List<SourceFile> committed =
                        head.map(commit -> checkout.filesAt(commit, onDisk)).orElse(List.of());
                requireClean(onDisk, committed);
                project = validation.run(committed, options.environment());
            }
            Optional<Rollback> rollback = options.ref().isEmpty()
                    ? Optional.empty()
                    : Optional.of(Rollback.read(invocation, options.ref(), environment, onDisk));
            Project source = rollback.map(Rollback::project).orElse(project);
            boolean hasResourceFiles = source.files().stream()
                    .anyMatch(file -> !file.path().equals(invocation.sources().pathOf(SourceDirectory.PROJECT_FILE)));
            Estate estate = rollback.isPresent()
                    ? rollback.get().estate(environment, project.estate(environment.name()))
                    : project.estate(environment.name());
            Optional<Header.Source> commits = head.map(commit -> new Header.Source(
                    rollback.map(Rollback::commit).orElse(commit.name()),
                    commit.name(),
                    commit.getCommitterIdent().getWhenAsInstant()));
            return new DeployInput(
                    environment,
                    project.settings().names(),
                    hasResourceFiles,
                    estate,
                    project.settings().consents(environment.name(), oneOff),
                    project.settings().notInConsole(),
                    options,
                    ledger,
                    commits);
        } catch (RuntimeException e) {
            ledger.close();
            throw e;
        }
    }

    /** Line endings are Git's to convert, so they make no file dirty. An ignored file does: it would not be deployed. */
    private static void requireClean(List<SourceFile> onDisk, List<SourceFile> committed) {
        Map<String, SourceFile> expected = committed.stream().collect(toMap(SourceFile::path, file -> file));
        Set<String> dirty = new TreeSet<>();
        for (SourceFile file : onDisk) {
            SourceFile twin = expected.remove(file.path());
            if (twin == null
                    || !(twin.equals(file)
                            || twin.text()
                                    .replace("\r\n", "\n")
                                    .equals(file.text().replace("\r\n", "\n")))) {
                dirty.add(file.path());
            }
        }
        dirty.addAll(expected.keySet());
        if (!dirty.isEmpty()) {
            throw new Failure(Wording.oneLine(
                    "A deploy takes only what is committed, and the source directory differs from HEAD in "
                            + Wording.some(dirty, PATHS_NAMED)
                            + ". Commit or discard the changes."));
        }
    }

    /** Why this checkout must not be deployed over what the ledger records, such as when an old pipeline is run again. */
    Optional<String> outdated(Snapshot snapshot) {
        if (!options.ref().isEmpty() || source.isEmpty() || snapshot.source().isEmpty()) {
            return Optional.empty();
        }
        Header.Source last = snapshot.source().get();
        ObjectId head = ObjectId.fromString(source.get().checkout());
        Ancestry.Order order =
                new Ancestry(ledger.checkout().orElseThrow()).of(ObjectId.fromString(last.checkout()), head);
        if (order == Ancestry.Order.UNKNOWN) {
            ledger.log()
                    .warn(
                            "The history that leads to " + last.checkout().substring(0, 7)
                                    + ", which was last deployed, cannot be fetched. Commit times decide whether HEAD is older.");
        }
        boolean older = switch (order) {
            case SAME_OR_EARLIER -> false;
            case LATER -> true;
            case PARTED, UNKNOWN -> source.get().time().isBefore(last.time());
        };
        return Optional.of("HEAD (" + head.name().substring(0, 7) + ") is older than "
                        + last.checkout().substring(0, 7) + ", which was last deployed to " + environment.name()
                        + ". Deploy the newer commit, or roll back on purpose with -Ddataworks.ref="
                        + head.name().substring(0, 12) + ".")
                .filter(message -> older);
    }

    Planner planner(Service service, Snapshot snapshot, Log log) {
        if (!snapshot.doubt().isEmpty()) {
            log.warn(snapshot.doubt() + " The ledger may not say what is live, so everything is read.");
        }
        Judge judge =
                Judge.of(estate, consents, address -> snapshot.entry(address).exists());
        return new Planner(
                service,
                snapshot,
                judge,
                new Planner.Options(
                        options.refresh() || !snapshot.doubt().isEmpty(),
                        !options.ref().isEmpty(),
                        DeployOptions.patterns(options.only()),
                        notInConsole),
                log);
    }

    Plan plan(Planner planner, OtherLedgers others) {
        Plan plan = others.judge(planner.plan());
        // Files that a bad merge or a wrong path has lost look just like files that were removed on purpose.
        if (!environment.isLocal()
                && !hasResourceFiles
                && plan.changes().stream()
                        .anyMatch(change -> change.action() == Action.DELETE
                                && change.missing().isEmpty()
                                && consents.stream()
                                        .noneMatch(consent -> consent.pattern().isExact()
                                                && consent.covers(Consent.Verb.DELETE, change.address())))) {
            throw new Failure(
                    "The source directory has no file but " + SourceDirectory.PROJECT_FILE
                            + ", so a pattern would delete everything. If that is meant, commit an empty YAML file there, or give consent for each address.");
        }
        return plan;
    }

    @Override
    public void close() {
        ledger.close();
    }
}
