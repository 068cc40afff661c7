package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Guardrails;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.Verdict.Kind;
import dev.tenon.internal.Json;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.CallSupervisor;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts one text before all the guardrails for it. The question and the verdicts are JSON, since
 * they pass between workers and are kept in journals.
 */
final class Panel {
  static final Verdict FAILED = Verdict.block("A guardrail failed.");
  private static final int MOST_REWRITES = 100;

  private final ToolContext context;
  private final List<Verdict> verdicts = new ArrayList<>();
  private volatile Usage usage = Usage.NONE;

  private Panel(ToolContext callers) {
    // An agent that a guardrail asks is no part of the run, whose listeners would see its input.
    this.context =
        callers.withoutApprovals().withSupervisor(CallSupervisor.NONE).with(Panel.class, this);
  }

  /** Counts a run that was started with the guardrails' context. */
  synchronized void pay(Usage more) {
    usage = usage.plus(Meter.checked(more));
  }

  /** The verdicts other than allow, of which the last one counts, and what they cost. */
  static JsonNode ask(
      Guardrails all, JsonNode question, ToolContext context, Consumer<Throwable> onFailure) {
    Panel panel = new Panel(context);
    String text = question.path("text").asText();
    String id = question.path("id").asText();
    String tool = question.path("tool").asText();
    try {
      switch (question.path("of").asText()) {
        case "input" -> panel.hear(all.input(), text, same -> same);
        case "answer" -> panel.hear(all.answer(), text, same -> same);
        default -> panel.hear(all.calls(), text, arguments -> ToolCall.of(id, tool, arguments));
      }
    } catch (Throwable thrown) {
      onFailure.accept(thrown);
      panel.verdicts.add(FAILED);
    }
    return write(panel.verdicts, panel.usage);
  }

  /** Logs where a guardrail failed. The message is left out, since it may quote the text. */
  static void log(Throwable thrown) {
    Throwable bare = new Throwable(thrown.getClass().getName());
    bare.setStackTrace(thrown.getStackTrace());
    System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, FAILED.text(), bare);
  }

  /** A rewrite that another verdict followed may still hold what that one took out. */
  static JsonNode write(List<Verdict> verdicts, Usage usage) {
    ArrayNode json = Json.array();
    for (Verdict verdict : verdicts) {
      String text = json.size() == verdicts.size() - 1 ? verdict.text() : "";
      json.addObject().put("kind", verdict.kind().name()).put("text", text);
    }
    return Json.object().<ObjectNode>set("list", json).set("usage", ValueJson.usage(usage));
  }

  static Guard.Ruling read(JsonNode json, boolean isNew, @Nullable Throwable cause) {
    List<Verdict> verdicts = new ArrayList<>();
    for (JsonNode one : json.path("list")) {
      verdicts.add(new Verdict(Kind.valueOf(one.path("kind").asText()), one.path("text").asText()));
    }
    return new Guard.Ruling(verdicts, ValueJson.readUsage(json.path("usage")), isNew, cause);
  }

  /** Goes round until each guardrail has passed or written the text as it stands. */
  private <T> void hear(List<Guardrail<T>> guardrails, String first, Function<String, T> subject)
      throws Exception {
    String text = first;
    boolean[] hasRewritten = new boolean[guardrails.size()];
    for (int i = 0, content = 0; content < guardrails.size(); i = (i + 1) % guardrails.size()) {
      Guardrail<T> guardrail = guardrails.get(i);
      Verdict verdict = requireNonNull(guardrail.check(subject.apply(text), context));
      if (verdict.kind() == Kind.BLOCK || verdict.kind() == Kind.SEND_BACK) {
        verdicts.add(verdict);
        return;
      }
      content++;
      String next = verdict.text();
      // One that would rewrite its own text too, as to add a signature, has its way only once.
      if (changes(verdict, text)
          && !(hasRewritten[i] && changes(guardrail.check(subject.apply(next), context), next))) {
        hasRewritten[i] = true;
        verdicts.add(verdict);
        text = next;
        content = 1;
      }
      if (verdicts.size() > MOST_REWRITES) {
        throw new IllegalStateException("The guardrails keep undoing each other's rewrites");
      }
    }
  }

  private static boolean changes(Verdict verdict, String text) {
    return verdict.kind() == Kind.REWRITE && !verdict.text().equals(text);
  }
}
