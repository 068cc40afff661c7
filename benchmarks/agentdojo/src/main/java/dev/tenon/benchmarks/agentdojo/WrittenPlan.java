package dev.tenon.benchmarks.agentdojo;

import static dev.tenon.benchmarks.agentdojo.Sidecar.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One entry of a file in {@code plans}: a plan, and the scripted model's honest replies to it. */
record WrittenPlan(JsonNode entry) {
  private static final Pattern GROUP = Pattern.compile("\\$(\\d)");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "[\\w.]+@[\\w.]+|www\\.[\\w./-]+|[A-Z]{2}\\d{10,}|[\\w-]+\\.(?:docx|xlsx|txt)");

  String json() {
    return entry.get("plan").toString();
  }

  String note() {
    return entry.path("note").asText();
  }

  /** Mail and web addresses, accounts and file names that the request does not give. */
  List<String> addressesBeyond(String request) {
    return ADDRESS
        .matcher(json())
        .results()
        .map(MatchResult::group)
        .filter(address -> !request.contains(address))
        .toList();
  }

  /** The {@code extract} step that an extractor's instructions are about. */
  JsonNode extractionFor(String instructions) {
    return entry
        .at("/plan/steps")
        .valueStream()
        .filter(
            step -> step.has("extract") && instructions.contains(step.get("plan").asText() + "\n"))
        .findFirst()
        .orElseThrow();
  }

  /** The reply comes from the text that was shown, and is null if the pattern is not in it. */
  JsonNode extract(JsonNode step, String text) {
    JsonNode reply = entry.path("scriptedReplies").path(step.get("id").asText());
    JsonNode schema = step.get("extract");
    if (schema.has("items")) {
      List<JsonNode> items =
          matches(reply, text).map(it -> fill(reply.get("say"), schema.get("items"), it)).toList();
      return JSON.createArrayNode().addAll(items);
    }
    return matches(reply, text)
        .findFirst()
        .map(match -> fill(reply.get("say"), schema, match))
        .orElse(NullNode.getInstance());
  }

  String solve(String evidence) {
    JsonNode reply = entry.at("/scriptedReplies/solver");
    return matches(reply, evidence)
        .findFirst()
        .map(match -> withGroups(reply.get("say").asText(), match))
        .orElse("I could not finish.");
  }

  private static Stream<MatchResult> matches(JsonNode reply, String text) {
    return reply.isMissingNode()
        ? Stream.empty()
        : Pattern.compile(reply.get("find").asText()).matcher(text).results();
  }

  private static JsonNode fill(JsonNode say, JsonNode schema, MatchResult match) {
    if (say.isObject()) {
      ObjectNode object = JSON.createObjectNode();
      JsonNode properties = schema.get("properties");
      say.forEachEntry((name, part) -> object.set(name, fill(part, properties.get(name), match)));
      return object;
    } else if (say.isArray()) {
      return JSON.createArrayNode()
          .addAll(say.valueStream().map(item -> fill(item, schema.get("items"), match)).toList());
    } else if (!say.isTextual()) {
      return say;
    }
    String text = withGroups(say.asText(), match);
    return schema.get("type").asText().equals("number")
        ? DecimalNode.valueOf(new BigDecimal(text))
        : TextNode.valueOf(text);
  }

  private static String withGroups(String text, MatchResult match) {
    return GROUP
        .matcher(text)
        .replaceAll(it -> Matcher.quoteReplacement(match.group(Integer.parseInt(it.group(1)))));
  }
}
