package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Sends a run's steps as {@code intermediate_data} frames, which an SSE parser skips. */
final class StepFrames {
  private static final Pattern BACKTICKS = Pattern.compile("`++");
  private static final Pattern STEP_TYPE =
      Pattern.compile(
          "(LLM|TOOL|WORKFLOW|FUNCTION|CUSTOM|TASK|TTC|SPAN)_(START|END)|LLM_NEW_TOKEN|SPAN_CHUNK");

  private final Steps steps = new Steps();
  private final Exchange exchange;
  private final Predicate<String> wanted;
  private final boolean markdown;

  private StepFrames(Exchange exchange, Predicate<String> wanted, boolean markdown) {
    this.exchange = exchange;
    this.wanted = wanted;
    this.markdown = markdown;
  }

  /** For people. */
  static StepFrames markdown(Exchange exchange) {
    return new StepFrames(exchange, type -> true, true);
  }

  /** For programs. The filter lists step types, or is {@code none}, or is blank for all. */
  static StepFrames raw(Exchange exchange, String filter) {
    Set<String> types = new HashSet<>();
    for (String given : filter.split(",", -1)) {
      String type = given.strip().toUpperCase(Locale.ROOT);
      if (type.equals("NONE") || STEP_TYPE.matcher(type).matches()) {
        types.add(type);
      } else if (!type.isEmpty()) {
        throw HttpError.invalid(
            "filter_steps takes none, or types such as LLM_END,TOOL_END, but has "
                + Json.quote(Texts.shorten(given, 40))
                + ".");
      }
    }
    return new StepFrames(exchange, type -> types.isEmpty() || types.contains(type), false);
  }

  void send(Event event) {
    steps.forAsker(event).filter(step -> wanted.test(step.type())).ifPresent(this::send);
  }

  private void send(Steps.Step step) {
    ObjectNode frame =
        Json.object()
            .put("id", step.id())
            .put("parent_id", step.parent())
            .put("type", markdown ? "markdown" : step.type())
            .put("name", markdown ? titleOf(step) : step.name())
            .put("payload", markdown ? markdownOf(step) : Json.write(step.payload()));
    exchange.frame("intermediate_data: " + Json.write(frame));
  }

  private static String titleOf(Steps.Step step) {
    // A model may have made the name up, and a client may render it.
    String name = step.name().replaceAll("[^\\p{L}\\p{N} _.:/-]", "?");
    return switch (step.type()) {
      case "TOOL_START", "TOOL_END" -> "Tool: " + name;
      case "WORKFLOW_START", "FUNCTION_START" -> "Function Start: " + name;
      case "WORKFLOW_END", "FUNCTION_END" -> "Function Complete: " + name;
      default -> name;
    };
  }

  private static String markdownOf(Steps.Step step) {
    JsonNode data = step.payload().path("data");
    boolean failed = step.payload().path("metadata").path("failed").asBoolean();
    String input = section("Input", data.path("input"));
    return (input + section(failed ? "Error" : "Output", data.path("output"))).strip();
  }

  /** The text in a fence that it cannot close. */
  private static String section(String title, JsonNode text) {
    if (!text.isTextual()) {
      return "";
    }
    int longest =
        BACKTICKS
            .matcher(text.asText())
            .results()
            .mapToInt(m -> m.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return "**" + title + ":**\n" + fence + "\n" + text.asText() + "\n" + fence + "\n\n";
  }
}
