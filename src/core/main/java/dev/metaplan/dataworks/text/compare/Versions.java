package dev.metaplan.dataworks.text.compare;

import dev.metaplan.dataworks.text.document.Node;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The versions of one value that a merge weighs.
 *
 * @param ours each version that we may have written, the applied one first; absent stands for "we set nothing here"
 * @param presumed what to believe where the service does not tell, the likeliest first
 * @param wanted what the file says
 */
public record Versions(List<Node> ours, List<Node> presumed, Node wanted, Node live) {

    /** For two declared states, with the earlier one taken to be live. */
    public static Versions between(Node before, Node after) {
        return new Versions(List.of(before), List.of(before), after, before);
    }

    Versions descend(UnaryOperator<Node> step) {
        return new Versions(
                ours.stream().map(step).toList(),
                presumed.stream().map(step).toList(),
                step.apply(wanted),
                step.apply(live));
    }

    boolean isOwned() {
        return ours.stream().anyMatch(Node::isKnown);
    }

    /** Whether we never had it applied, and at most tried to in a run that did not finish. */
    boolean wasOnlyAttempted() {
        return ours.get(0).isAbsent();
    }

    Stream<Node> all() {
        return Stream.concat(Stream.of(wanted, live), ours.stream());
    }
}
