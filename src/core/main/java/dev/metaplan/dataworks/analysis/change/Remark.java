package dev.metaplan.dataworks.analysis.change;

/** Something that a reviewer should know about a change. */
public record Remark(Topic topic, String text) {

    /** The sorts of remark, the gravest first. */
    public enum Topic {
        BLOCKED("blockers", "Blocked"),
        LOST("lost", "Lost"),
        UNSEARCHED("unsearched", "Not searched"),
        RISK("risks", "Risk"),
        EXPOSURE("exposure", "Classified data"),
        EFFECT("effects", "Effect"),
        CARRIED("carried", "Carried over"),
        IMPACT("impact", "Used by"),
        DOWNSTREAM("downstream", "Reaches"),
        NOTE("notes", "Note");

        private final String reportField;
        private final String label;

        Topic(String reportField, String label) {
            this.reportField = reportField;
            this.label = label;
        }

        public String reportField() {
            return reportField;
        }

        /** Whether its remarks are addresses or paths, and not sentences. */
        public boolean listsNames() {
            return this == CARRIED || this == IMPACT || this == DOWNSTREAM;
        }

        public String label() {
            return label;
        }
    }
}
