package dev.metaplan.dataworks.model.call;

import java.util.List;

/** The calls that change a live object. A kind that is always replaced has none. */
public interface Updater {
    static Updater of(Remote remote) {
        return (Updater) remote;
    }

    List<Step> update(Update edit);
}
