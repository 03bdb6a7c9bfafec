package dev.metaplan.dataworks.remote.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegionsTest {
    @ParameterizedTest
    @ValueSource(strings = {"na-south-1", "sa-east-1", "cn-hangzhou-finance"})
    void aRegionWithItsOwnHostIsListed(String region) {
        assertThat(Regions.LISTED).contains(region);
        assertThat(Regions.publicEndpoint(region)).hasHost("dataworks." + region + ".aliyuncs.com");
    }
}
