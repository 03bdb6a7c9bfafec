package dev.metaplan.dataworks.emulator.tasks;

import java.util.HashMap;
import java.util.Map;

/** A task as its author wrote it. Unless told otherwise, it is scheduled, and is in both Dev and Prod. */
public record PublishedTask(String name, String type, String code, Map<Detail, String> details) {
    public enum Detail {
        /** Such as {@code sales/dwd}. The node's path is this, a slash, and the name. */
        FOLDER,
        /** It need not exist. */
        DATA_SOURCE,
        /** Such as {@code day=$bizdate region=eu}. */
        PARAMETERS,
        DESCRIPTION,
        /** Scheduler or Manual. */
        TRIGGER,
        /** Normal, Skip or Pause. */
        RECURRENCE,
        WORKFLOW,
        /** DoWhile, ForEach or Combined. It lets the task have children. */
        LOOP_TYPE,
        /** The id of the loop that it is in. */
        PARENT,
        /** With Dev it reaches Dev and the node, and Prod stays as it was. */
        ENVIRONMENT
    }

    public PublishedTask {
        details = Map.copyOf(details);
    }

    /** Give the plain code for an EMR type too. The emulator puts the JSON around it. */
    public static PublishedTask of(String name, String type, String code) {
        return new PublishedTask(name, type, code, Map.of());
    }

    /** Empty if it was not set. */
    String detail(Detail detail) {
        return details.getOrDefault(detail, "");
    }

    String trigger() {
        return details.getOrDefault(Detail.TRIGGER, "Scheduler");
    }

    String recurrence() {
        return details.getOrDefault(Detail.RECURRENCE, "Normal");
    }

    public PublishedTask with(Detail detail, Object value) {
        Map<Detail, String> more = new HashMap<>(details);
        more.put(detail, value.toString());
        return new PublishedTask(name, type, code, more);
    }
}
