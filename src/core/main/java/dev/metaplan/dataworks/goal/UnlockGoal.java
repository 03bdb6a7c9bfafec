package dev.metaplan.dataworks.goal;

import static dev.metaplan.dataworks.text.finding.Wording.count;

import dev.metaplan.dataworks.analysis.settings.Settings;
import dev.metaplan.dataworks.goal.shared.Invocation;
import dev.metaplan.dataworks.goal.shared.LedgerAccess;
import dev.metaplan.dataworks.goal.shared.Validation;
import dev.metaplan.dataworks.remote.ledger.Ledger;
import dev.metaplan.dataworks.text.finding.Log;
import dev.metaplan.dataworks.text.finding.Wording;

/** {@code unlock}: releases the lock of a run that died. It needs only the project file to be valid. */
public record UnlockGoal(Invocation invocation) {

    public void run(String environmentName) {
        Settings settings = new Validation(invocation).settings();
        try (var access = LedgerAccess.open(invocation, settings, settings.target(environmentName))) {
            Ledger ledger = access.ledger();
            invocation.info(access.unlock(invocation)
                    .map(lock -> "Released the lock of " + Wording.oneLine(lock.holder()) + " (run "
                            + Wording.oneLine(lock.runId()) + ", valid until " + lock.expires() + ") on "
                            + ledger.branch() + ".")
                    .orElse("The ledger " + ledger.branch() + " is not locked."));
            long pending = ledger.read(Log.SILENT).pendingCount();
            if (pending > 0) {
                invocation.warn(
                        "Still marked pending: " + count(pending, "resource") + ". The next deploy finishes them.");
            }
        }
    }
}
