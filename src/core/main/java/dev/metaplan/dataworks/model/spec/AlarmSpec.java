package dev.metaplan.dataworks.model.spec;

import dev.metaplan.dataworks.text.document.Node;

/** An alarm rule of a job. */
public record AlarmSpec(Node node) implements SharedKeys {
    public static final String ENABLED = "enabled";
    public static final String METRIC_TYPE = "metricType";
    public static final String TRIGGER_CONDITIONS = "triggerConditions";
    public static final String NOTIFICATION_SETTINGS = "notificationSettings";
    public static final String THRESHOLD = "threshold";
    public static final String DDL_TYPES = "ddlTypes";
    public static final String MUTE_INTERVAL = "muteInterval";
    public static final String NOTIFICATION_CHANNELS = "notificationChannels";
    public static final String CHANNELS = "channels";
    public static final String NOTIFICATION_RECEIVERS = "notificationReceivers";
    public static final String RECEIVER_TYPE = "receiverType";
    public static final String RECEIVER_VALUES = "receiverValues";

    public Node enabled() {
        return node.get(ENABLED);
    }

    public Node metricType() {
        return node.get(METRIC_TYPE);
    }

    public Node triggerConditions() {
        return node.get(TRIGGER_CONDITIONS);
    }

    public Node notificationSettings() {
        return node.get(NOTIFICATION_SETTINGS);
    }
}
