package dev.metaplan.dataworks.remote.api;

import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** Where the vendor serves this version of the API. */
public final class Regions {
    private static final List<String> WITH_OWN_HOST = List.of(
            "ap-northeast-1",
            "ap-northeast-2",
            "ap-southeast-1",
            "ap-southeast-3",
            "ap-southeast-5",
            "cn-beijing",
            "cn-beijing-finance-1",
            "cn-chengdu",
            "cn-hangzhou",
            "cn-hangzhou-finance",
            "cn-hongkong",
            "cn-north-2-gov-1",
            "cn-shanghai",
            "cn-shanghai-finance-1",
            "cn-shenzhen",
            "cn-shenzhen-finance-1",
            "cn-wulanchabu",
            "cn-zhangjiakou",
            "eu-central-1",
            "eu-west-1",
            "me-central-1",
            "me-east-1",
            "na-south-1",
            "sa-east-1",
            "us-east-1",
            "us-west-1");
    private static final List<String> ON_CENTRAL_HOST =
            List.of("ap-south-1", "ap-southeast-2", "cn-huhehaote", "cn-qingdao");

    public static final List<String> LISTED =
            Stream.concat(WITH_OWN_HOST.stream(), ON_CENTRAL_HOST.stream()).toList();

    private Regions() {}

    public static URI publicEndpoint(String region) {
        return URI.create(
                "https://dataworks." + (ON_CENTRAL_HOST.contains(region) ? "" : region + ".") + "aliyuncs.com");
    }
}
