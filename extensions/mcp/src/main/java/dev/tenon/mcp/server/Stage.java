package dev.tenon.mcp.server;

import dev.tenon.tool.ToolResult;
import java.util.function.Function;

/** How far a call has come. While it waits for an answer it holds no thread. */
sealed interface Stage {
  record Ended(ToolResult result) implements Stage {}

  /** It waits for approval. The function takes it on from there, and may be applied once. */
  record Waiting(Approval approval, Function<Approval.Answer, Stage> next) implements Stage {}
}
