package dev.metaplan.dataworks.kind.job;

import dev.metaplan.dataworks.document.Mapping;
import dev.metaplan.dataworks.document.Node;
import dev.metaplan.dataworks.document.Scalar;
import dev.metaplan.dataworks.document.Sequence;
import dev.metaplan.dataworks.kind.Credential;
import dev.metaplan.dataworks.secret.SecretKeys;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the credentials in a job: connection and channel secrets, Kafka options, runtime settings and alarm tokens. */
record Credentials(Function<Credential, Node> change) {
    Mapping map(Mapping job) {
        return job.mapValues(entry -> switch (entry.key()) {
            case JobShape.SOURCE, JobShape.DESTINATION -> byKey(entry.value(), entry.key());
            case JobShape.SETTINGS ->
                entry.value() instanceof Mapping settings
                        ? settings.update("channelSettings", channel -> byKey(channel, "channelSettings"))
                                .update("runtimeSettings", all -> Sequence.map(all, this::runtimeSetting))
                        : entry.value();
            case Alarms.KEY -> Sequence.map(entry.value(), this::alarm);
            default -> entry.value();
        });
    }

    private Node byKey(Node value, String place) {
        if (!(value instanceof Mapping mapping)) {
            return Sequence.map(value, item -> byKey(item, place));
        }
        return mapping.mapValues(entry -> {
            // A Kafka option is a {key, value} pair.
            String name = entry.key().equals("value") ? mapping.text("key") : entry.key();
            return !entry.value().text().isEmpty() && SecretKeys.mayBeSecret(name)
                    ? apply(place + "." + name, entry.value(), SecretKeys.isCredential(name))
                    : byKey(entry.value(), place);
        });
    }

    private Node runtimeSetting(Node setting) {
        String name = setting.text("name");
        return SecretKeys.mayBeSecret(name)
                ? setting.asMapping().update("value", value -> apply("runtimeSettings." + name, value, false))
                : setting;
    }

    private Node alarm(Node alarm) {
        if (!(alarm.get("notificationSettings") instanceof Mapping settings)) {
            return alarm;
        }
        Mapping changed = settings.update(
                "notificationReceivers",
                all -> Sequence.map(
                        all,
                        receiver -> receiver.text("receiverType").equalsIgnoreCase(Alarms.USER_ID)
                                        || !receiver.get("receiverType").isKnown()
                                ? receiver
                                : receiver.asMapping()
                                        .update(
                                                "receiverValues",
                                                values -> tokens(
                                                        values,
                                                        "alarm " + alarm.text("name") + "."
                                                                + receiver.text("receiverType")))));
        return alarm.asMapping().with("notificationSettings", changed);
    }

    private Node tokens(Node values, String place) {
        return new Sequence(
                IntStream.range(0, values.items().size())
                        .mapToObj(
                                i -> apply(place + "[" + i + "]", values.items().get(i), true))
                        .toList(),
                values.at());
    }

    private Node apply(String place, Node value, boolean certain) {
        boolean isFlag = value instanceof Scalar scalar && scalar.type() == Scalar.Type.BOOLEAN;
        return value.text().isEmpty() || isFlag ? value : change.apply(new Credential(place, value, certain));
    }
}
