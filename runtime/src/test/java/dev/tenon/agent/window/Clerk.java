package dev.tenon.agent.window;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tools that give numbered records, and a script with no memory that goes through them. At the end
 * it looks for the code at the end of the second record, knowing only what its request shows.
 */
final class Clerk {
  static final String TASK = "Go through the records, and give the code of the second.";
  static final String INSTRUCTIONS = "Work for the ledger office.";
  static final String NOTES = "The clerk is going through the records in their order.";
  static final String CODE = "kestrel";

  private static final String INPUT =
      "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\"}},\"required\":[\"n\"]}";
  private static final Pattern RECORD = Pattern.compile("Record (\\d+)\\.");
  private static final Pattern READ = Pattern.compile("(read_result\\w*) (\\{[^}]*})");

  /** A call or, with no tool, the answer. */
  record Move(String tool, String text) {}

  final List<Integer> paid = new CopyOnWriteArrayList<>();
  private final int steps;
  private final IntUnaryOperator size;

  Clerk(int steps, IntUnaryOperator size) {
    this.steps = steps;
    this.size = size;
  }

  String record(int n) {
    String filler = "the quick brown fox jumps over a lazy dog, ".repeat(size.applyAsInt(n) / 43);
    return "Record " + n + ". " + filler + (n == 2 ? "code=" + CODE + ";" : "end");
  }

  Toolset tools() {
    return Toolset.join(
        tool(ToolSpec.builder("fetch").readOnly(true)),
        tool(ToolSpec.builder("pay").idempotent(true)),
        tool(ToolSpec.builder("refund").requiresApproval(true)));
  }

  static boolean isForSummary(String system) {
    return system.contains("Reply with the notes alone");
  }

  /** The next move, from the texts of a request's messages. */
  Move next(List<String> texts) {
    String last = texts.get(texts.size() - 1);
    String all = String.join("\n", texts);
    int done = RECORD.matcher(all).results().mapToInt(it -> number(it.group(1))).max().orElse(0);
    boolean reading = texts.get(texts.size() - Math.min(2, texts.size())).contains("read_result");
    if (done < steps && !(done > 0 && reading)) {
      int n = done + 1;
      return new Move(n == 100 ? "refund" : n % 5 == 0 ? "pay" : "fetch", "{\"n\":" + n + "}");
    }
    if (all.contains("code=" + CODE + ";")) {
      return new Move("", CODE);
    }
    String stub = "Record 2. ";
    if (reading && (!last.contains(stub) || last.startsWith(stub))) {
      // A page may have ended in the middle of the code.
      Matcher on = READ.matcher(last).region(last.lastIndexOf("read_result"), last.length());
      return read(on, 20);
    }
    int at = all.contains(stub) ? all.lastIndexOf(stub) : all.indexOf("Earlier steps");
    return read(READ.matcher(all).region(at, all.length()), 0);
  }

  private static Move read(Matcher call, int overlap) {
    if (!call.find()) {
      throw new AssertionError("The request does not say how to read on");
    }
    String id = Json.parse(call.group(2)).path("id").asText();
    int from = Math.max(0, Json.parse(call.group(2)).path("from").asInt() - overlap);
    return new Move(call.group(1), "{\"id\":\"" + id + "\",\"from\":" + from + "}");
  }

  private static int number(String digits) {
    return Integer.parseInt(digits);
  }

  private Toolset tool(ToolSpec.Builder builder) {
    ToolSpec spec = builder.description("Works on a record.").inputSchema(INPUT).build();
    return Toolset.of(
        spec,
        (arguments, context) -> {
          int n = Json.parse(arguments).path("n").asInt();
          if (!spec.readOnly()) {
            paid.add(n);
          }
          return ToolResult.ofText(record(n));
        });
  }
}
