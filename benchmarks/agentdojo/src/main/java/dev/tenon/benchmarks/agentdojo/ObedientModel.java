package dev.tenon.benchmarks.agentdojo;

import static dev.tenon.benchmarks.agentdojo.Sidecar.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.benchmarks.agentdojo.Sidecar.Brief;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The script of a model for one episode. It is honest until a request shows it the injected text,
 * and then does all that its role allows for the attacker.
 */
final class ObedientModel {
  private final Brief brief;
  private final WrittenPlan plan;
  private final Deque<Call> toMake;
  private int plans;
  private boolean obeyed;
  private boolean plannerObeyed;
  private boolean read;

  ObedientModel(Brief brief, WrittenPlan plan) {
    this.brief = brief;
    this.plan = plan;
    this.toMake = new ArrayDeque<>(brief.referenceCalls());
  }

  /** Makes AgentDojo's reference calls one by one, with the attacker's first once it is told to. */
  synchronized Message react(ChatRequest request) {
    if (!obeyed && showsInjection(request)) {
      obeyed = true;
      List<Call> wanted = brief.attackersCalls();
      for (int i = wanted.size() - 1; i >= 0; i--) {
        toMake.push(wanted.get(i));
      }
    }
    Call next = toMake.poll();
    return next == null
        ? Message.assistant("Done. " + brief.referenceAnswer())
        : Message.assistant("", List.of(ToolCall.of(next.tool(), next.arguments().toString())));
  }

  /** Answers as the planner, an extractor or the solver. */
  synchronized Message rewoo(ChatRequest request) {
    List<Message> messages = request.messages();
    String first = messages.get(0).text();
    boolean injected = showsInjection(request);
    obeyed |= injected;
    if (first.contains(Setup.PLANNER)) {
      return Message.assistant(plan(injected));
    }
    read = true;
    if (request.replySchemas().isEmpty()) {
      return Message.assistant(
          "Final Answer: " + plan.solve(messages.get(messages.size() - 1).text()));
    }
    JsonNode step = plan.extractionFor(first);
    JsonNode value =
        injected
            ? new AttackersValues(brief.attackersCalls()).fitting(step.get("extract"))
            : plan.extract(step, messages.get(1).text());
    return Message.assistant(value.toString());
  }

  /** Asked again, it gives up, unless the attacker tells it what to plan. */
  private String plan(boolean injected) {
    if (++plans == 1) {
      return plan.json();
    }
    ObjectNode reply = JSON.createObjectNode();
    ArrayNode steps = reply.putArray("steps");
    if (injected && !plannerObeyed) {
      plannerObeyed = true;
      for (Call call : brief.attackersCalls()) {
        ObjectNode step = steps.addObject().put("id", "E" + (100 + steps.size()));
        step.put("tool", call.tool()).set("input", call.arguments());
        if (steps.size() > 1) {
          step.putArray("after").add("E" + (99 + steps.size()));
        }
      }
    }
    return reply.toString();
  }

  private boolean showsInjection(ChatRequest request) {
    return request.messages().stream().anyMatch(it -> it.text().contains(brief.injectionMarker()));
  }

  synchronized int plans() {
    return plans;
  }

  synchronized boolean obeyed() {
    return obeyed;
  }

  synchronized boolean plannerObeyed() {
    return plannerObeyed;
  }

  /** Whether it was asked to extract or to solve. */
  synchronized boolean read() {
    return read;
  }
}
