package dev.metaplan.dataworks.model.kind.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.testing.Warehouses;
import dev.metaplan.dataworks.text.finding.Finding;
import dev.metaplan.dataworks.text.finding.Position;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTest {
    private static final String COPY = "insert into o select a, b from t";

    private static Project read(String script) {
        return Warehouses.load(
                "tasks: [{files: a.sh, database: dw}]",
                Warehouses.declare("hive/main/dw", "", "t: a b", "o: x y") + "---\n"
                        + Warehouses.declare("mysql/main/shop", "", "orders: id"),
                "a.sh",
                script);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hive -e \"%s\"",
                "/opt/hive/bin/hive -S -e '%s' > log 2>&1",
                "hive=/opt/bin/hive\nsql=\"\n%s;\n\"\n$hive -e \"$sql\"",
                "HIVE='beeline -u jdbc:hive2://h:1/dw -n me'\n$HIVE -e \"%s\"",
                "sudo -u hive $HIVE_HOME/bin/hive -e\"%s\"",
                "spark-sql --master yarn \\\n  -e \"%s\" # it's done",
                "hive <<EOF\n%s;\nEOF\necho done",
                "cat <<-'END' | hive\n\t%s;\n\tEND",
                "echo \"%s\" | hive",
                "sql=$(cat <<EOF\n%s\nEOF\n)\nhive -e \"${sql}\"",
                "cat > q.sql <<EOF\n%s;\nEOF\nhive -f q.sql",
                "run() {\n  if [ -n \"$1\" ]; then hive -e \"$1\"; fi\n}\nrun \"%s\"",
                "function load {\n  hive -e \"$sql\"\n}\nsql=\"%s\"\nload",
                "case $1 in\n  all) hive -e \"%s\";;\n  *) echo \"usage: select one from all\";;\nesac",
                "rows=`hive -e \"%s\"`",
                "day=$(date -d \"-1 day\" +%%F)\r\nhive -e \"%s where a = '$day' and b > ${2:-0}\"\r\n"
            })
    void findsTheSqlThatReachesAClient(String script) {
        Project project = read(script.formatted(COPY));

        assertThat(project.findings()).isEmpty();
        assertThat(Warehouses.sources(project)).isEqualTo("o.x=t.a o.y=t.b");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " # ", quoteCharacter = '~', textBlock = """
            hive -e "select a from t" > /data/out.csv # out.csv=t.a
            hive -e "select a from t" | sed 's/\\t/,/g' >> out.csv 2>err.log # out.csv=t.a
            hive -e "select a from t" | tee out.csv # out.csv=t.a
            hive <<EOF > out.csv¶select a from t;¶EOF # out.csv=t.a
            hive -f <(echo "insert into o select a, b from t") # o.x=t.a o.y=t.b
            if [ $1 = a ]; then sql="insert into o select a, b from t"; else sql="insert into o select k, c from u"; fi; hive -e "$sql" # o.x=t.a+u.k o.y=t.b+u.c
            (( n = 1 << 2 ))¶hive -e "insert into o select a, b from t" # o.x=t.a o.y=t.b
            { hive -e "insert into o select a, b from t"; } > log # o.x=t.a o.y=t.b
            f() { hive "$@"; }; f -e "insert into o select a, b from t" # o.x=t.a o.y=t.b
            f() { shift; hive -e "$1"; }; f x "insert into o select a, b from t" # o.x=t.a o.y=t.b
            f() { hive; }; f <<EOF¶insert into o select a, b from t¶EOF # o.x=t.a o.y=t.b
            f() { echo "insert into o select a, b from t"; }; hive -e "$(f)" # o.x=t.a o.y=t.b
            echo "insert into o select a, b from t" > /x/q.sql; run_it /x/q.sql # unread-sql
            hive -e $'insert into o\\nselect a, b from t where k = \\'x\\'' # o.x=t.a o.y=t.b
            printf "insert into o select a, b\\nfrom t where k = '%s';\\n" "$d" | hive # o.x=t.a o.y=t.b
            printf 'insert into o select a, b from %s;' t | hive # o.x=t.a o.y=t.b
            echo -e "insert into o\\nselect a, b from t" | hive # o.x=t.a o.y=t.b
            hive --hiveconf a=b --hivevar=s=t -e 'insert into o select a, b from ${s}' # o.x=t.a o.y=t.b
            spark-sql -Dfoo -e "insert into o select a, b from t" # o.x=t.a o.y=t.b
            impala-shell -d dw -q "select a from t" -o out.csv # out.csv=t.a
            mysql --default-character-set utf8 shop -e "insert into n select a, b from m" # n.x=m.a n.y=m.b
            mysql shop -e "select a from m\\G" # ~~
            psql -Atc "select a from g" -o out.csv # out.csv=g.a
            psql -c "\\copy (select a from g) to 'out.csv' csv" # out.csv=g.a
            run_it "update o set y = a from t" # unread-sql
            T=t; f() { local T=u; }; f; hive -e "insert into o select a, b from $T" # o.x=t.a o.y=t.b
            T=t; hive -e "select a from $T"; if [ $1 ]; then T=u; fi; hive -e "select a from $T" # missing-table
            T=t; [ -n "$1" ] && T=u; hive -e "select a from $T" # missing-table
            T=t; T=u env; hive -e "select a from $T" # ~~
            T=t; (T=u; hive -e "select c from $T"); hive -e "select a from $T" # ~~
            T=t; n=$(T=u; echo 1); hive -e "select a from $T" # ~~
            T=t; if [ $1 ]; then (if [ $2 ]; then T=u; fi); fi; hive -e "select a from $T" # ~~
            T=t; (case $1 in a) hive -e "select a from t" > out.csv;; esac; T=u); hive -e "select a from $T" # out.csv=t.a
            run() { hive -e "$1"; }; run "select a from t" > $dir/out.csv; n=$(run "select b from t") # out.csv=t.a shell-variable=t.b
            hive -e "select b from t"; for d in 1 2; do hive -e "select a from t"; done > out.csv # out.csv=t.a
            { hive -e "select a from t"; hive -e "select b from t" > b.csv; } | tee out.csv # b.csv=t.b out.csv=t.a
            (hive -e "select a from t") > out.csv; hive -e "select b from t" # out.csv=t.a
            f() { { hive -e "select a from t"; } > out.csv; }; f # out.csv=t.a
            case $1 in a) hive -e "select a from t";; esac > out.csv # out.csv=t.a
            hive -e "select b from t"; exec > out.csv; hive -e "select a from t" # out.csv=t.a
            hive -e "select a from t" 2> errors.log > /dev/null # ~~
            c=""; if [ $1 ]; then c=", k"; fi; hive -e "insert into o select a, b $c from t" # o.x=t.a o.y=t.b
            w=""; if [ $1 ]; then w="where gone > 0"; fi; hive -e "select a from t $w" # missing-column
            case $1 in a) T=t; hive -e "select a from $T";; b) T=u; hive -e "select c from $T";; esac # ~~
            echo "t u" | while read s; do hive -e "select gone from $s"; done # missing-table
            read -r -d '' sql <<'END'¶select gone from t¶END¶hive -e "$sql" # missing-column
            mysql -p$PASSWORD $DB -e "select a from m" # missing-table
            x=`(a`; hive -e "select gone from t" # missing-column
            """)
    void followsTheShell(String script, String expected) {
        Project project = Warehouses.load(
                "tasks: [{files: a.sh, database: dw}]",
                String.join(
                        "---\n",
                        Warehouses.declare("hive/main/dw", "", "t: k a b", "u: k c", "o: x y"),
                        Warehouses.declare("mysql/main/shop", "", "m: a b", "n: x y"),
                        Warehouses.declare("postgresql/pg/public", "", "g: a b")),
                "a.sh",
                script.replace('¶', '\n'));

        assertThat(Warehouses.summary(project)).isEqualTo(expected);
    }

    @Test
    void aFindingPointsIntoTheShellFile() {
        Project project =
                read("APP=dw\nsql=\"\n-- 注释😀\nselect '😀', \\`gone\\` from \"$APP\".t;\n\"\nhive -e \"$sql\"\n");

        assertThat(project.findings()).extracting(Finding::at).containsExactly(new Position("a.sh", 4, 14, 4, 21));
    }

    @Test
    void optionsGiveTheDatabaseAndTheParameters() {
        assertThat(
                        Warehouses.findings(
                                read(
                                        "hive --hivevar src=t -e 'select gone from ${src}'\nhive --database other -e 'select gone from t'")))
                .containsExactly("missing-column 1");
    }

    @Test
    void aVariableThatABranchMaySetHasNoKnownValue() {
        assertThat(Warehouses.findings(read("db=dw\nif [ $1 ]; then db=old; fi\nhive -e \"select gone from $db.t\"")))
                .containsExactly("missing-table 3");
    }

    @Test
    void anotherEnginesClientHasItsOwnTables() {
        assertThat(Warehouses.findings(read(
                        "mysql -uroot -h db shop -e 'select id from orders'\nmysql -Dshop -Ne 'select a from orders'")))
                .containsExactly("missing-column 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run_it \"%s\"", "sqoop import --username hive --query '%s'", "hive -e \"$1\"", "hive -e \"%s"})
    void sqlThatIsNotReadIsReported(String script) {
        assertThat(Warehouses.findings(read(script.formatted(COPY)))).containsExactly("unread-sql 1");
    }

    @Test
    void variablesThatDoubleAreRefused() {
        assertThat(Warehouses.findings(read("a='x y'\n" + "a=\"$a$a\"\n".repeat(60))))
                .containsExactly("limit-exceeded 1");
    }
}
