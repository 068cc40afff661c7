package dev.tenon.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.StepLog;
import dev.tenon.internal.Json;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Assertions on how a run went. One that fails throws an {@link AssertionError} that shows the
 * steps.
 */
public final class RunAssert {
  private final Outcome outcome;

  private RunAssert(Outcome outcome) {
    this.outcome = outcome;
  }

  /** Starts assertions on this outcome. */
  public static RunAssert assertThatRun(Outcome outcome) {
    return new RunAssert(outcome);
  }

  /** The run answered exactly this. */
  public RunAssert answered(String answer) {
    return check(
        outcome.isAnswered() && outcome.text().equals(answer), "the answer " + Json.quote(answer));
  }

  /** The run ended in this way, and its reason or answer holds each of these texts. */
  public RunAssert ended(Outcome.Status status, String... mentioning) {
    String said = outcome.isAnswered() ? outcome.text() : outcome.reason();
    boolean mentions = Stream.of(mentioning).allMatch(said::contains);
    return check(
        outcome.status() == status && mentions, status + " mentioning " + List.of(mentioning));
  }

  /** Exactly these tools were called, and they started in this order. */
  public RunAssert calledInOrder(String... tools) {
    return check(
        calledTools().equals(List.of(tools)), "calls of " + List.of(tools) + " in this order");
  }

  /** Exactly these tools were called, each as often as it is named. */
  public RunAssert calledInAnyOrder(String... tools) {
    boolean same =
        calledTools().stream().sorted().toList().equals(Stream.of(tools).sorted().toList());
    return check(same, "calls of " + List.of(tools) + " in any order");
  }

  /** The tool was called with these arguments, compared as JSON values. */
  public RunAssert called(String tool, String arguments) {
    Optional<JsonNode> wanted = Optional.of(Json.parse(arguments));
    boolean found =
        calls()
            .anyMatch(
                call -> call.name().equals(tool) && Json.tryParse(call.arguments()).equals(wanted));
    return check(found, "a call of " + tool + " with " + arguments);
  }

  /** The tool was never called. */
  public RunAssert neverCalled(String tool) {
    return check(!calledTools().contains(tool), "no call of " + tool);
  }

  /** Models were asked this many times in all. */
  public RunAssert askedModel(int times) {
    return check(outcome.events(Event.ModelStarted.class).size() == times, times + " model calls");
  }

  /** A model was shown a file with these bytes, under any name. */
  public RunAssert showedModel(Media file) {
    boolean shown =
        outcome.events(Event.ModelStarted.class).stream()
            .flatMap(started -> started.request().messages().stream())
            .flatMap(message -> message.media().stream())
            .anyMatch(other -> other.id().equals(file.id()));
    return check(shown, "a model to be shown " + file);
  }

  private Stream<ToolCall> calls() {
    return outcome.events(Event.ToolStarted.class).stream().map(Event.ToolStarted::call);
  }

  private List<String> calledTools() {
    return calls().map(ToolCall::name).toList();
  }

  private RunAssert check(boolean holds, String expected) {
    if (!holds) {
      ByteArrayOutputStream steps = new ByteArrayOutputStream();
      outcome
          .events()
          .forEach(StepLog.to(new PrintStream(steps, true, StandardCharsets.UTF_8))::onEvent);
      throw new AssertionError(
          "Expected "
              + expected
              + ", but the run went:\n"
              + steps.toString(StandardCharsets.UTF_8)
              + outcome,
          outcome.cause().orElse(null));
    }
    return this;
  }
}
