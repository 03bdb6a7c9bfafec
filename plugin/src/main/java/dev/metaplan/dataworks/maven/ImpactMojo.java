package dev.metaplan.dataworks.maven;

import dev.metaplan.dataworks.goal.ImpactGoal;
import dev.metaplan.dataworks.goal.shared.Invocation;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows everything downstream and upstream of a resource or a column, from the files alone. It writes impact.md and impact.json, also while a check fails. For an entity type or a custom attribute, it lists what uses it. */
@Mojo(name = "impact", threadSafe = true)
public final class ImpactMojo extends OverviewMojo {
    /** The address of a resource or of a column, such as column/lake/main/shop/orders/id, a pattern, a short name such as shop.orders.id, or a native id. Without it, the whole graph is written to flows.json. */
    @Parameter(property = "dataworks.of")
    private @Nullable String of;

    @Override
    void run(Invocation invocation) {
        new ImpactGoal(invocation, answersForAll()).run(environment(), text(of));
    }
}
