package dev.metaplan.dataworks.model.kind.job;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.model.spec.SettingSpec;
import dev.metaplan.dataworks.text.finding.Findings;
import dev.metaplan.dataworks.text.finding.Rule;
import dev.metaplan.dataworks.text.schema.Choice;
import dev.metaplan.dataworks.text.schema.Flag;
import dev.metaplan.dataworks.text.schema.Numeric;
import dev.metaplan.dataworks.text.schema.Shape;
import dev.metaplan.dataworks.text.schema.Text;
import java.util.List;
import java.util.Map;

/** The runtime settings that the vendor names. It publishes no ranges, so only the sort of value is checked. */
final class RuntimeSettings {
    static final String TRUNCATE = "dst.offline.truncate";

    private static final String SPEED_LIMIT = "runtime.offline.speed.limit.mb";
    private static final String SPEED_LIMIT_SWITCH = "runtime.offline.speed.limit.enable";

    private static final Map<String, Shape> VALUES = Map.ofEntries(
            Map.entry("runtime.offline.concurrent", Numeric.FROM_ONE),
            Map.entry("runtime.realtime.concurrent", Numeric.FROM_ONE),
            Map.entry("src.offline.datasource.max.connection", Numeric.FROM_ONE),
            Map.entry("dst.offline.connection.max", Numeric.FROM_ONE),
            Map.entry("dst.realtime.connection.max", Numeric.FROM_ONE),
            Map.entry("runtime.realtime.failover.minute.dataxcdc", Numeric.FROM_ZERO),
            Map.entry("runtime.realtime.failover.times.dataxcdc", Numeric.FROM_ZERO),
            Map.entry(SPEED_LIMIT, Numeric.POSITIVE),
            Map.entry(SPEED_LIMIT_SWITCH, Flag.FLAG),
            Map.entry("runtime.enable.auto.create.schema", Flag.FLAG),
            Map.entry("runtime.offline.enable.error.record", Flag.FLAG),
            Map.entry(TRUNCATE, Flag.FLAG));

    static final Choice NAME = new Choice(VALUES.keySet().stream().sorted().toList(), true);

    private RuntimeSettings() {}

    static void check(List<SettingSpec> settings, Findings findings) {
        boolean throttled = settings.stream()
                .anyMatch(setting -> setting.name().text().equals(SPEED_LIMIT_SWITCH)
                        && !setting.value().text().equalsIgnoreCase("false"));
        for (SettingSpec setting : settings) {
            String name = setting.name().text();
            VALUES.getOrDefault(name, Text.ANY).readIfKnown(setting.value(), name, findings);
            if (name.equals(SPEED_LIMIT) && !throttled) {
                findings.add(
                        Rule.IGNORED_VALUE,
                        setting.at(),
                        quote(name) + " has no effect while throttling is off",
                        "Set " + SPEED_LIMIT_SWITCH + " to true.");
            }
        }
    }
}
