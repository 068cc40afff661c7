package dev.tenon.workflow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import dev.tenon.workflow.internal.BoundedPattern;
import dev.tenon.workflow.internal.config.Section;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code guardrails} of an agent. An unknown key is an error, since it leaves a gap. */
final class GuardrailOptions {
  private static final String KEY = "guardrails";
  private static final List<String> KINDS = List.of("block", "mask", "send_back", "judge");
  private static final Pattern JUDGEMENT =
      Pattern.compile("(?is)\\W*+(?:allow\\W*+|(?<block>block)\\b.*|send.?back\\W*+(?<why>.*))");
  private static final Pattern FILE = Pattern.compile("file://[\\w ./-]+\\.(txt|md)");
  private static final int SECOND_ANSWERS = 2;

  private GuardrailOptions() {}

  /** One entry of a list, as it checks a text and as it checks a call. */
  private record Rule(Guardrail<String> onText, Guardrail<ToolCall> onCall) {}

  /** Gives the builder its guardrails, and says what answers that are sent back may cost. */
  static Cost apply(Declaration function, AgentBuilder<?> agent) {
    Section all = function.options().section(KEY);
    for (Section entry : all.sections("input")) {
      ruleIn(entry, function).ifPresent(rule -> agent.inputGuardrail(rule.onText()));
    }
    for (Section entry : all.sections("calls")) {
      List<Part> named = function.assembly().resolve(entry.references("tools"));
      List<String> tools = Part.specsOf(named).stream().map(ToolSpec::name).toList();
      ruleIn(entry, function).ifPresent(rule -> agent.callGuardrail(only(tools, rule.onCall())));
    }
    boolean sendsBack = false;
    for (Section entry : all.sections("answer")) {
      ruleIn(entry, function).ifPresent(rule -> agent.answerGuardrail(rule.onText()));
      sendsBack |= entry.has("send_back") || entry.has("judge");
      if (entry.has("send_back")
          && (agent instanceof SequentialAgent.Builder || agent instanceof ParallelAgent.Builder)) {
        entry.error("send_back", "this agent has no model. Give the rule to one that it runs.");
      }
    }
    all.refuseUnknownKeys();
    return Cost.ofReplies(sendsBack ? SECOND_ANSWERS : 0);
  }

  private static Optional<Rule> ruleIn(Section entry, Declaration function) {
    List<String> kinds = KINDS.stream().filter(entry::has).toList();
    if (kinds.size() != 1) {
      entry.error("needs exactly one of " + Names.list(KINDS) + ".");
      return Optional.empty();
    }
    String kind = kinds.get(0);
    Optional<Rule> rule =
        switch (kind) {
          case "mask" -> {
            String with = entry.text("with").orElse("[hidden]");
            yield patternIn(entry, kind).map(found -> masking(text -> found.replace(text, with)));
          }
          case "send_back" -> {
            entry.require("reason");
            Verdict verdict = Verdict.sendBack(entry.text("reason").orElse(""));
            yield patternIn(entry, kind).map(pattern -> matching(pattern, verdict));
          }
          case "block" -> {
            Verdict block = blockIn(entry);
            yield patternIn(entry, kind).map(pattern -> matching(pattern, block));
          }
          default -> {
            Verdict block = blockIn(entry);
            List<Part> judges =
                function.assembly().resolve(entry.reference(kind).stream().toList());
            if (judges.size() > 1) {
              entry.error(kind, "must name one function, and not a group.");
            }
            yield judges.stream().findFirst().map(judge -> judging(Stages.asAgent(judge), block));
          }
        };
    entry.refuseUnknownKeys();
    return rule;
  }

  private static Verdict blockIn(Section entry) {
    return Verdict.block(entry.text("reason").orElse("A guardrail blocked this."));
  }

  private static Optional<BoundedPattern> patternIn(Section entry, String key) {
    if (entry.text(key).filter(FILE.asMatchPredicate()).isPresent()) {
      entry.error(key, "file:// reads no file in a list. Write the pattern itself here.");
      return Optional.empty();
    }
    try {
      return entry.text(key).map(BoundedPattern::new);
    } catch (IllegalArgumentException e) {
      entry.error(key, requireNonNullElse(e.getMessage(), ""));
      return Optional.empty();
    }
  }

  private static Guardrail<ToolCall> only(List<String> tools, Guardrail<ToolCall> guardrail) {
    return (call, context) ->
        tools.isEmpty() || tools.contains(call.name())
            ? guardrail.check(call, context)
            : Verdict.allow();
  }

  private static Rule matching(BoundedPattern pattern, Verdict verdict) {
    return new Rule(
        (text, context) -> pattern.isIn(text) ? verdict : Verdict.allow(),
        (call, context) ->
            pattern.isIn(call.arguments()) || isInValues(pattern, Json.parse(call.arguments()))
                ? verdict
                : Verdict.allow());
  }

  /** The JSON's own escapes would hide a line break or a quote from the pattern. */
  private static boolean isInValues(BoundedPattern pattern, JsonNode json) {
    return json.isValueNode()
        ? pattern.isIn(json.asText())
        : json.valueStream().anyMatch(inner -> isInValues(pattern, inner));
  }

  private static Rule masking(UnaryOperator<String> mask) {
    return new Rule(
        (text, context) -> Verdict.rewrite(mask.apply(text)),
        (call, context) -> {
          JsonNode given = Json.parse(call.arguments());
          JsonNode masked = masked(given, mask);
          return masked.equals(given) ? Verdict.allow() : Verdict.rewrite(Json.write(masked));
        });
  }

  private static JsonNode masked(JsonNode json, UnaryOperator<String> mask) {
    if (json.isObject()) {
      ObjectNode copy = Json.object();
      json.properties().forEach(one -> copy.set(one.getKey(), masked(one.getValue(), mask)));
      return copy;
    } else if (json.isArray()) {
      ArrayNode copy = Json.array();
      json.forEach(item -> copy.add(masked(item, mask)));
      return copy;
    }
    String text = mask.apply(json.asText());
    return text.equals(json.asText()) ? json : TextNode.valueOf(text);
  }

  /** A judge's own words on a block are not shown, since they may quote what it blocked. */
  private static Rule judging(Agent judge, Verdict block) {
    Guardrail<String> onText =
        (text, context) -> {
          if (text.isBlank()) {
            return Verdict
                .allow(); // As with a task that is only a file: there is nothing to judge.
          }
          Matcher said = JUDGEMENT.matcher(judge.run(Task.of(text).withContext(context)).text());
          if (!said.matches()) {
            throw new IllegalStateException(
                judge.name() + " must reply with allow, block, or send_back and a reason.");
          }
          String why = said.group("why");
          return why != null
              ? Verdict.sendBack(why)
              : said.group("block") != null ? block : Verdict.allow();
        };
    return new Rule(
        onText, (call, context) -> onText.check(call.name() + " " + call.arguments(), context));
  }
}
