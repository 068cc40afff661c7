package dev.tenon.tests.loops;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The tools of the tests of replanning. Stored journals depend on their schemas. */
final class Account {
  private static final String INPUT =
      """
      {"type":"object","properties":{"it":{},"at":{"type":"string","format":"date-time"}}}""";

  final List<String> log = new CopyOnWriteArrayList<>();
  private final AtomicInteger balance = new AtomicInteger(100);
  volatile int readsThatWork = Integer.MAX_VALUE;

  final Toolset tools =
      Toolset.join(
          tool(ToolSpec.builder("balance").readOnly(true), it -> read()),
          tool(ToolSpec.builder("words").readOnly(true), it -> "EUR " + it),
          tool(ToolSpec.builder("pay"), it -> pay()),
          tool(ToolSpec.builder("mail"), it -> "sent"),
          tool(
              ToolSpec.builder("broken").readOnly(true),
              it -> {
                throw new IllegalStateException("no");
              }));

  /** The tools, where payments or mails wait for a person. */
  Toolset guarding(String tool) {
    return tools.mapSpecs(
        spec -> spec.toBuilder().requiresApproval(spec.name().equals(tool)).build());
  }

  private String read() {
    if (Collections.frequency(log, "balance") > readsThatWork) {
      throw new IllegalStateException("closed");
    }
    return "" + balance;
  }

  private String pay() {
    balance.addAndGet(-30);
    return "paid";
  }

  private Toolset tool(ToolSpec.Builder builder, Function<String, String> body) {
    ToolSpec spec = builder.inputSchema(INPUT).build();
    return Toolset.of(
        spec,
        (arguments, context) -> {
          String it = Json.parse(arguments).path("it").asText();
          log.add((spec.name() + " " + it).strip());
          return ToolResult.ofText(body.apply(it));
        });
  }
}
