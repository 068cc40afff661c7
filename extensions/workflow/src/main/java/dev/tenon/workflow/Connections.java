package dev.tenon.workflow;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A workflow's connections to MCP servers, and the groups for which none was made. */
final class Connections {
  private final boolean allowed;
  private final List<Runnable> closers = new ArrayList<>();
  private final Set<String> unlisted = new HashSet<>();

  Connections(boolean allowed) {
    this.allowed = allowed;
  }

  /** Takes the place of a tool whose server was not asked. It fits wherever a tool can stand. */
  static Toolset standIn(String name) {
    String why = name + " did not run: the workflow was only validated, so no server is connected.";
    return Stages.textTool(
        ToolSpec.builder(name).description("A tool of an MCP server."),
        "input",
        "The request",
        (input, context) -> ToolResult.error(ToolResult.Failure.REFUSED, why));
  }

  boolean areAllowed() {
    return allowed;
  }

  void onClose(Runnable closer) {
    closers.add(closer);
  }

  /** Notes that any name may be a member of this group. */
  void markUnlisted(String group) {
    unlisted.add(group);
  }

  boolean mayBeUnlisted(String member) {
    return unlisted.stream()
        .anyMatch(group -> member.startsWith(group + Declaration.MEMBER_SEPARATOR));
  }

  void close() {
    closers.forEach(Runnable::run);
  }
}
