package dev.tenon.mcp.server;

import dev.tenon.internal.Throttle;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.tool.Progress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the reports of one request into the params of MCP's progress notifications. */
final class Reports {
  private final Object token;
  private double last = -1;

  private Reports(Object token) {
    this.token = token;
  }

  /** Sends nothing unless the client gave a token, which is a string or a whole number. */
  static Consumer<Progress> to(@Nullable Object token, Consumer<Map<String, Object>> client) {
    if (!(token instanceof String || token instanceof Long || token instanceof Integer)) {
      return report -> {};
    }
    Reports reports = new Reports(token);
    return report -> reports.send(report, client);
  }

  static Throttle<Progress> thinned(Consumer<Progress> client) {
    return new Throttle<>(new Object(), client);
  }

  /** MCP's number must grow. A report that has no larger one moves it too little to be seen. */
  private void send(Progress report, Consumer<Map<String, Object>> client) {
    boolean grows = report.done().orElse(-1) > last;
    double next = grows ? report.done().getAsDouble() : justAfter(last);
    if (!Double.isFinite(next)) {
      return;
    }
    last = next;
    Map<String, Object> params = new LinkedHashMap<>();
    params.put("progressToken", token);
    params.put("progress", next);
    String message = grows ? report.message() : report.toString();
    if (!message.isEmpty()) {
      params.put("message", message);
    }
    if (grows) {
      report.total().ifPresent(total -> params.put("total", total));
    } else {
      params.put("_meta", Map.of(Protocol.UNCOUNTED, true));
    }
    client.accept(params);
  }

  private static double justAfter(double amount) {
    return amount < 0 ? 0 : Math.max(Math.nextUp(amount), Math.rint(amount * 1000 + 1) / 1000);
  }
}
