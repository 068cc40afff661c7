package dev.tenon.server.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;

/** A tool as the command line and the server list it. */
public final class SpecJson {
  private SpecJson() {}

  public static ObjectNode of(ToolSpec spec) {
    ObjectNode tool = Json.object().put("name", spec.name()).put("description", spec.description());
    tool.set("input_schema", Json.parse(spec.inputSchema()));
    tool.set("output_schema", Json.parse(spec.outputSchema()));
    tool.setAll(marks(spec));
    spec.timeout().ifPresent(timeout -> tool.put("timeout_ms", timeout.toMillis()));
    spec.acceptsUntrusted().forEach(tool.putArray("accepts_untrusted")::add);
    return tool;
  }

  /** The fields that are true or false. */
  public static ObjectNode marks(ToolSpec spec) {
    return Json.object()
        .put("read_only", spec.readOnly())
        .put("idempotent", spec.idempotent())
        .put("sequential", spec.sequential())
        .put("untrusted", spec.untrusted())
        .put("requires_approval", spec.requiresApproval())
        .put("return_direct", spec.returnDirect());
  }
}
