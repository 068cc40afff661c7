package dev.tenon.agent.internal.run;

import dev.tenon.tool.Influence;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.stream.Stream;

/** What untrusted text means for one call: how it was reached, and whether a person must agree. */
record Caution(List<Influence> influences, boolean needsApproval) {
  static final Caution NONE = new Caution(List.of(), false);

  Caution and(Caution other) {
    return new Caution(
        Stream.concat(influences.stream(), other.influences.stream()).toList(),
        needsApproval || other.needsApproval);
  }

  String refusalOf(ToolSpec tool) {
    return "%s needs approval, and without a journal the run cannot wait for one. %s %s"
        .formatted(tool.name(), Influence.describe(influences), Influence.waysOut(tool.readOnly()));
  }

  /** The tool as this call sees it. From here on it is like any that requires approval. */
  ToolSpec applyTo(ToolSpec tool) {
    // Not equals(NONE): a record's first comparison takes a cold JVM 30 ms.
    return influences.isEmpty() && !needsApproval
        ? tool
        : tool.toBuilder()
            .influences(influences)
            .requiresApproval(tool.requiresApproval() || needsApproval)
            .build();
  }
}
