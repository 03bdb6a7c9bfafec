package dev.metaplan.dataworks.model.kind.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.text.document.Json;
import dev.metaplan.dataworks.text.document.Node;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that the vendor's documentation allows. */
class JobWireTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"{}", "{\"DestinationDataSourceSettings\": []}", "{\"DestinationDataSourceSettings\": [{}]}"})
    void aDestinationWithNoNameHasAnUnknownConnection(String reply) {
        Node ends = JobWire.read(Json.parse(reply).orElseThrow()).get("destinationDataSourceSettings");
        assertThat(ends.items())
                .singleElement()
                .matches(end -> end.get("dataSourceProperties")
                        .get("connectionProperties")
                        .isUnknown());
    }
}
