package dev.tenon.agent.internal.run;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.GrowingList;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.internal.Sources;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Influence.Kind;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The untrusted text that one loop has read, and what that means for its calls. Nobody knows what a
 * model makes of what it reads, so all that follows counts as steered. Only the loop's thread uses
 * this, and a resumed loop builds it again as it retraces its steps.
 */
final class Exposure {
  private final Scope scope;
  private final ToolCaller tools;
  private final List<String> ofInput;
  private final List<String> trustedWords = new ArrayList<>();
  private final Map<ToolCall, Caution> askedLast = new HashMap<>();
  private final Map<String, Schema> inputSchemas = new HashMap<>();
  private final boolean beganExposed;
  private List<Observation> results = List.of();
  private boolean isTracked;

  Exposure(Scope scope, ToolCaller tools, Task task, List<Message> history) {
    this.scope = scope;
    this.tools = tools;
    this.ofInput = task.untrustedSources();
    trustedWords.add(scope.agent().spec().instructions());
    if (ofInput.isEmpty()) {
      trustedWords.add(task.input());
    }
    // A loop with no model only passes the history on, with its marks.
    if (scope.agent().spec().model() != null) {
      for (Message message : history) {
        add(message.untrustedSources());
        if (message.untrustedSources().isEmpty()) {
          trustedWords.add(message.text());
        }
      }
    }
    this.beganExposed = !scope.untrustedSources().isEmpty();
  }

  /** Takes note of a step's result as the loop is given it. */
  <T> T read(T result) {
    if (result instanceof Observation seen) {
      results = GrowingList.concat(results, List.of(seen));
      add(seen.result().untrustedSources());
    } else if (result instanceof Outcome outcome) {
      add(outcome.untrustedSources());
    } else if (result instanceof ChatReply reply) {
      // The model chose these before any of them had a result, however the loop then makes them.
      askedLast.clear();
      reply.message().toolCalls().forEach(call -> askedLast.put(call, afterAllRead(call)));
    }
    return result;
  }

  /** What the loop has been given so far. The list does not change. */
  List<Observation> results() {
    return results;
  }

  /** The loop follows untrusted text itself from here on. */
  void track() {
    isTracked = true;
  }

  /** Whether the loop may have results that its model must not see. */
  boolean mayWithhold() {
    return isTracked && !scope.untrustedSources().isEmpty();
  }

  /** For a call that the loop has just chosen, or that the model's last reply asked for. */
  Caution of(ToolCall call) {
    Caution asked = askedLast.remove(call);
    return asked != null ? asked : afterAllRead(call);
  }

  /** For a call that the loop vouches for, as far as it can. */
  Caution ofInput(ToolCall call) {
    return after(ofInput, call);
  }

  void add(List<String> sources) {
    scope.setUntrustedSources(Sources.union(scope.untrustedSources(), sources));
  }

  private Caution afterAllRead(ToolCall call) {
    return after(scope.untrustedSources(), call);
  }

  private Caution after(List<String> sources, ToolCall asked) {
    if (sources.isEmpty() || !scope.guardsUntrusted()) {
      return Caution.NONE;
    }
    ToolCall call = tools.resolve(asked);
    ToolSpec tool = tools.spec(call.name()).orElse(null);
    if (tool == null) {
      return Caution.NONE;
    }
    // An agent is not held. It gets the mark, so its own calls are, with their real arguments.
    boolean steersEffect = Effects.hasOwn(tool) && !isFreed(tool, call);
    Optional<String> wayOut = steersEffect ? Optional.empty() : wayOut(tool, call);
    Kind kind = wayOut.isPresent() ? Kind.ADDRESS : Kind.CONTEXT;
    return new Caution(
        sources.stream().map(from -> new Influence(kind, wayOut.orElse(""), from, "")).toList(),
        steersEffect || wayOut.isPresent());
  }

  /** Any argument may be steered, so every one that the call could have must accept that. */
  private boolean isFreed(ToolSpec tool, ToolCall call) {
    Set<String> freed = tool.acceptsUntrusted();
    if (freed.isEmpty()) {
      return false;
    }
    Schema input = inputSchemas.computeIfAbsent(tool.inputSchema(), Schema::parse);
    boolean takesOthers = input.node().path("additionalProperties").asBoolean(true);
    return freed.containsAll(input.propertyNames())
        && (!takesOthers
            || Json.tryParse(call.arguments())
                .filter(given -> given.isObject())
                .filter(
                    given ->
                        given.properties().stream().allMatch(one -> freed.contains(one.getKey())))
                .isPresent());
  }

  /** The parameter by which a tool that reaches outsiders could take another's result to them. */
  private Optional<String> wayOut(ToolSpec tool, ToolCall call) {
    return tool.untrusted() && !Effects.isAgent(tool) && (beganExposed || hasReadOtherThan(tool))
        ? Addresses.parameterWith(tool, call, address -> !wasGiven(address))
        : Optional.empty();
  }

  /** An address that is only copied tells its owner nothing. A tool's echo of one is no copy. */
  private boolean wasGiven(String address) {
    return trustedWords.stream().anyMatch(words -> words.contains(address))
        || results.stream()
            .anyMatch(
                seen ->
                    !seen.result().isError()
                        && seen.result().text().contains(address)
                        && !seen.call().arguments().contains(address));
  }

  private boolean hasReadOtherThan(ToolSpec tool) {
    return results.stream()
        .anyMatch(seen -> !tools.resolve(seen.call()).name().equals(tool.name()));
  }
}
