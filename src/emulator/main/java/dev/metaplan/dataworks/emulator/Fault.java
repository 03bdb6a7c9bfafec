package dev.metaplan.dataworks.emulator;

/** Something that goes wrong with one call. See {@link Emulator#faults}. */
public sealed interface Fault {

    /** A JSON error, with nothing applied. */
    record Refuse(int status, String code, String message) implements Fault {}

    /** The call is applied, and then answered with a JSON error. */
    record ErrorAfterApplying(int status, String code) implements Fault {}

    /** A proxy's error page in place of the reply. */
    record HtmlPage(int status, boolean applied) implements Fault {}

    /** No reply at all. If the call was applied, this is a lost reply. */
    record CloseConnection(boolean applied) implements Fault {}

    /** HTTP 200 with {@code Success: false}, and nothing applied. */
    record SuccessFalse() implements Fault {}

    /** This item of a batch fails and the rest apply. For UpdateMetaEntity, {@code Result.Success} is false. */
    record FailItem(String nameOrId) implements Fault {}

    /** The call runs as if this parameter had not been sent. */
    record IgnoreParameter(String name) implements Fault {}

    /** The write is applied, but the next {@code reads} reads that would show it still show the state before it. */
    record LateVisibility(int reads) implements Fault {}

    /** A list's page lacks its last {@code missing} items, while {@code TotalCount} still counts them. */
    record ShortPage(int missing) implements Fault {
        public ShortPage {
            if (missing < 0) {
                throw new IllegalArgumentException("missing must not be negative.");
            }
        }
    }

    /** A list ignores {@code PageNumber} and {@code NextToken}, and gives its first page and that page's token. */
    record RepeatedPage() implements Fault {}

    /** A list's paging numbers come as {@code 3.0}. */
    record DecimalCounts() implements Fault {}

    /** A table's {@code Parameters} and a data source's {@code ConnectionProperties} come as JSON text in place of an object. */
    record ParametersAsText() implements Fault {}
}
