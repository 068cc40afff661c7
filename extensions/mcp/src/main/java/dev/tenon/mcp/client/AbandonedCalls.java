package dev.tenon.mcp.client;

import dev.tenon.mcp.internal.ExactJson;
import io.modelcontextprotocol.modern.JsonRpc;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Calls that were given up. A server need not heed that, and may yet ask a question about one. */
final class AbandonedCalls {
  private static final Duration MAY_GO_ON = Duration.ofMinutes(10);

  private record Call(String toolAndArguments, long since) {}

  private final Map<Object, Call> byId = new HashMap<>();

  synchronized void add(Object id, JsonRpc.JSONRPCRequest request) {
    forgetOld();
    if (request.method().equals("tools/call")) {
      byId.put(id, new Call(toolAndArguments(request), System.nanoTime()));
    }
  }

  synchronized void ended(Object id) {
    byId.remove(id);
  }

  /** A run that resumes makes its call again, and a question about either is about both. */
  synchronized void replaceWith(JsonRpc.JSONRPCRequest request) {
    if (!byId.isEmpty()) {
      String again = toolAndArguments(request);
      byId.values().removeIf(call -> call.toolAndArguments().equals(again));
    }
  }

  synchronized boolean mayStillAsk() {
    forgetOld();
    return !byId.isEmpty();
  }

  private void forgetOld() {
    byId.values().removeIf(call -> System.nanoTime() - call.since() > MAY_GO_ON.toNanos());
  }

  private static String toolAndArguments(JsonRpc.JSONRPCRequest request) {
    return ExactJson.at(request.params(), "name")
        + ExactJson.text(ExactJson.at(request.params(), "arguments"));
  }
}
