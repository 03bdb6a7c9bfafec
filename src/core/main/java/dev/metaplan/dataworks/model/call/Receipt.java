package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.finding.Failure;
import java.util.Optional;

/** The service's word on one item of a write: its id if it gave one, and a problem unless it succeeded. */
public record Receipt(String id, Optional<Failure> problem) {
    public static Receipt of(String id) {
        return new Receipt(id, Optional.empty());
    }
}
