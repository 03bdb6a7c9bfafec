package dev.metaplan.dataworks.text.secret;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH ('connector' = 'jdbc', 'password' = '@@')",
                "CREATE USER etl IDENTIFIED BY '@@';",
                "alter user etl identified with mysql_native_password by '@@'",
                "create user etl identified by @@",
                "CREATE ROLE etl WITH LOGIN PASSWORD '@@';",
                "sqoop import --password=@@ --table t",
                "sqoop import --password @@ --table t",
                "mysql -h db -P3306 -u etl -p@@ shop",
                "beeline -u jdbc:hive2://h -n etl -p @@",
                "redis-cli -h cache -a @@ ping",
                "curl -s -u etl:@@ https://example.com",
                "sqlplus etl/@@",
                "PGPASSWORD=@@ psql",
                "user: etl\npassword: @@\nport: 1",
                "Log in with password: @@ and port 1",
                "spring.datasource.password = @@",
                "{'password': '@@'}",
                ":password => \"@@\"",
                "The password is @@",
                "| Password | @@ |",
                "**Password:** `@@`",
                "<p><strong>Password</strong>:&nbsp;@@</p>",
                "<p>&#39;password&#39; = &#39;@@&#39;</p>",
                "<tr><td>password</td><td>@@</td></tr>",
                "<password>@@</password>",
                "<name>javax.jdo.option.ConnectionPassword</name>\n  <value>@@</value>",
                "AccessKey Secret: @@",
                "api_key: @@",
                "df.option(\"password\", \"@@\").load()",
                "Password:\n  @@",
                "root:@@@tcp(db:3306)/shop",
                "sshpass -p @@ ssh etl",
                "odpscmd -u someone -p @@ --project dw",
                "数据库密码是@@，勿外传",
                "密码 = @@"
            })
    void aPasswordIsHiddenHoweverItIsTyped(String form) {
        assertThat(SecretText.masked(form.replace("@@", "zq7example9k"))).isEqualTo(form.replace("@@", "(hidden)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"password: @@", "'password' = '@@'", "IDENTIFIED BY '@@'", "mysql -p@@", "x --password @@"})
    void aWordCanBeAPasswordToo(String form) {
        assertThat(SecretText.masked(form.replace("@@", "marmalade"))).isEqualTo(form.replace("@@", "(hidden)"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Password: hashed",
                "password: VARCHAR(64)",
                "Password: 8-20 characters",
                "Password: salted and hashed with bcrypt",
                "The password is never stored.",
                "The password is rotated",
                "A user is identified by email",
                "Orders are identified by order_id and day",
                "Session token: expires after 30 minutes",
                "Primary key: order_id",
                "['password', 'username']",
                "password:\n  type: char2\n  size: 8",
                "password: ${DB_PASSWORD}",
                "password: <your password>",
                "mysql://user:<password>@host/db1",
                "'password' = '******'",
                "mysql -h db -u etl -p -P 3306",
                "密码：SHA256加密",
                "+ columns[password]: {name: password, type: VARCHAR(64)}",
                "password: (hidden)"
            })
    void whatOnlyDescribesOneStays(String text) {
        assertThat(SecretText.find("", text)).isEmpty();
    }

    @Test
    void aTableOfLoginsAndAnAccessKeyPairAreHidden() {
        assertThat(SecretText.masked("| user | password | port |\n|---|---|---|\n| etl | Zq7example9k | 3306 |"))
                .endsWith("| etl | (hidden) | 3306 |");
        assertThat(SecretText.masked("AK: LTAI" + "5texample".repeat(2) + " SK: " + "example123".repeat(3)))
                .endsWith("SK: (hidden)");
    }
}
