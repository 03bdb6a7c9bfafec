package dev.metaplan.dataworks.emulator.catalog;

import dev.metaplan.dataworks.emulator.rpc.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** The values of an enum can only grow. */
final class EnumValues {
    private EnumValues() {}

    /** An update sends the whole list, or nothing. Stored values keep their order. */
    static List<String> appended(List<String> stored, List<String> sent) {
        Refusal.invalidUnless(
                sent.isEmpty() || sent.containsAll(stored),
                "Enum values can only be appended; the list must still hold " + stored + ".");
        return Stream.concat(stored.stream(), sent.stream()).distinct().toList();
    }
}
