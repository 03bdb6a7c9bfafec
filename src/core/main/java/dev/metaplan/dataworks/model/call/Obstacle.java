package dev.metaplan.dataworks.model.call;

import dev.metaplan.dataworks.text.finding.Failure;

/** Something live keeps one address from being planned. The message gives the way out. */
public final class Obstacle extends Failure {
    public Obstacle(String message) {
        super(message);
    }
}
