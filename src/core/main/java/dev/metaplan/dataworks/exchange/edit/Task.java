package dev.metaplan.dataworks.exchange.edit;

import dev.metaplan.dataworks.text.finding.Position;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** An edit that was asked for, and the spots that are still to be tried for it. */
final class Task {
    private final Revision revision;
    private final Place declaration;
    private final Edit edit;
    private final Deque<Locator.Spot> spots;
    private String obstacle;

    Task(Revision revision, Place declaration, Edit edit, List<Locator.Spot> spots, String obstacle) {
        this.revision = revision;
        this.declaration = declaration;
        this.edit = edit;
        this.spots = new ArrayDeque<>(spots);
        this.obstacle = obstacle;
    }

    Revision revision() {
        return revision;
    }

    Place declaration() {
        return declaration;
    }

    Edit edit() {
        return edit;
    }

    boolean isOpen() {
        return !spots.isEmpty();
    }

    Locator.Spot spot() {
        return spots.getFirst();
    }

    /** Gives up the present spot. The first reason is kept, as that spot was the best. */
    void moveOn(String reason) {
        spots.removeFirst();
        obstacle = obstacle.isEmpty() ? reason : obstacle;
    }

    void giveUp(String reason) {
        spots.clear();
        obstacle = reason;
    }

    Rewrite.Item item() {
        List<Site> way = edit.site().way();
        Position at = IntStream.iterate(way.size() - 1, i -> i >= 0, i -> i - 1)
                .mapToObj(i -> way.get(i).before().at())
                .filter(position -> position.line() > 0)
                .findFirst()
                .orElse(Position.NONE);
        return new Rewrite.Item(revision.address(), edit.change(), at, isOpen() ? "" : obstacle);
    }
}
