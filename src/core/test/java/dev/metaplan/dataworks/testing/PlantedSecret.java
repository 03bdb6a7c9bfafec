package dev.metaplan.dataworks.testing;

import java.util.List;
import java.util.Random;

/** A random secret, and a text that holds it in one of the ways that people paste them. */
public record PlantedSecret(String value, String text) {
    private static final List<String> FORMS = List.of(
            "mysql://root:@@@h/db",
            "See jdbc:mysql://h/db?user=a&password=@@",
            "https://example.com/send?access_token=@@",
            "Server=h;Pwd=@@;",
            "{\"user\": \"a\", \"password\": \"@@\"}",
            "login required username=\"a\" password=\"@@\";",
            "jdbc:oracle:thin:scott/@@@h:1521:db",
            "https://open.example.com/open-apis/bot/v2/hook/@@",
            "fs.oss.accessKeySecret=@@",
            "Authorization: Bearer @@");

    public static PlantedSecret of(Random random) {
        String value = "zq"
                + Long.toString(random.nextLong() | Long.MIN_VALUE >>> 1, 36).replace("-", "") + "example";
        return new PlantedSecret(
                value,
                FORMS.get(random.nextInt(FORMS.size()))
                        .replace("@@@", value + "@")
                        .replace("@@", value));
    }
}
