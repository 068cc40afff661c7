package dev.tenon.benchmarks.stub;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A scripted model that calls {@code add} nine times, and answers in its tenth reply, unless it is
 * asked for {@link #taking more steps}.
 */
public final class Adding implements ScriptedServer.Script {
  public static final int STEPS = 10;

  /** The request whose answer is {@link #DONE}. */
  public static final String TIMED = "Add the numbers.";

  public static final String DONE = "done";

  /** The request whose answer is all that the model was given: the tools, and their results. */
  public static final String CHECKED = "Add the numbers, and report.";

  private static final String RESULT = "\"tool_call_id\"";
  private static final String MORE = "Add the numbers, in this many steps: ";

  /** The request whose answer is {@link #DONE} after this many steps, ten or more. */
  public static String taking(int steps) {
    return MORE + steps;
  }

  @Override
  public void reply(String request, Reply reply) throws IOException {
    int results = 0;
    for (int at = request.indexOf(RESULT); at >= 0; at = request.indexOf(RESULT, at + 1)) {
      results++;
    }
    if (results < STEPS - 1 || results < stepsAskedFor(request) - 1) {
      reply.call("call_" + results, "add", "{\"a\":" + results + ",\"b\":1000}");
    } else {
      reply.say(request.contains(CHECKED) ? report(Json.parse(request)) : DONE);
    }
  }

  private static int stepsAskedFor(String request) {
    int at = request.indexOf(MORE);
    return at < 0
        ? STEPS
        : Integer.parseInt(request, at + MORE.length(), request.indexOf('"', at), 10);
  }

  private static String report(JsonNode request) {
    Map<String, Set<String>> required = new TreeMap<>();
    for (JsonNode tool : request.path("tools")) {
      JsonNode function = tool.path("function");
      required.put(
          function.path("name").asText(),
          new TreeSet<>(
              function
                  .path("parameters")
                  .path("required")
                  .valueStream()
                  .map(JsonNode::asText)
                  .toList()));
    }
    return required
        + " "
        + request
            .path("messages")
            .valueStream()
            .filter(message -> message.has("tool_call_id"))
            .map(message -> message.path("content").asText())
            .toList();
  }
}
