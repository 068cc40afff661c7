package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentTools;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.StepWorker;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Takes one step for a run that is hosted elsewhere, as that run would have taken it. */
public final class LocalWorker implements StepWorker {
  private final Agent agent;
  private final Placement place;
  private final ToolContext context;
  private final Cancellation signal;

  public LocalWorker(List<Agent> agents, Task requester, Cancellation signal) {
    Placement inherited = Placement.top(agents.get(0), LocalHost.INSTANCE, Recorder.NONE);
    for (Agent each : agents) {
      inherited = inherited.with(each.hooks(), requester);
    }
    this.agent = agents.get(agents.size() - 1);
    this.place = inherited;
    this.context = requester.context();
    this.signal = signal;
  }

  @Override
  public Toolset tools() {
    AgentTools own = agent.spec().tools();
    Toolset handoffs = own.handoffs().tools(target -> true); // The run knows which it offers.
    return Interceptors.around(
        Toolset.join(own.callable(place.toolFilter()), handoffs), place.hooks());
  }

  @Override
  public ChatReply ask(ChatRequest request) {
    ChatModel model = requireNonNull(agent.spec().model());
    try {
      return Interceptors.around(model, agent, place.hooks()).chat(request, ChatCall.whole(signal));
    } catch (RuntimeException e) {
      throw Failures.ofModel(e, agent, place.hooks());
    }
  }

  @Override
  public Optional<String> lookUp(String question) {
    return agent
        .spec()
        .loop()
        .lookup()
        .map(lookup -> lookup.find(question, signal, place.hooks()::carry));
  }

  @Override
  public JsonNode check(JsonNode question) {
    JsonNode verdicts = Panel.ask(place.hooks().guardrails(), question, context, Panel::log);
    if (signal.isCancelled()) {
      throw new CancellationException("The guardrails were interrupted.");
    }
    return verdicts;
  }

  @Override
  public Attempts call(
      String runId,
      String path,
      ToolCall call,
      ToolSpec spec,
      @Nullable ToolCall approved,
      List<Question.Answered> answers) {
    Scope scope = standIn(runId);
    CallSetup setup =
        new CallSetup(scope, place, tools(), context, agent.spec().tools().attempts());
    // A run's own process cannot hear of progress, so this one's listeners do.
    Listeners listeners = new Listeners(place.hooks().listeners(), null);
    scope.timeline().progress().open(path, listeners::tell);
    // The host waits for this very thread, so a call that is given up ends as lost work.
    Attempts made =
        new SupervisedCall(setup, path, call, spec, approved, answers, late -> signal.cancel())
            .make();
    scope.timeline().progress().close(path);
    listeners.drain();
    if (made.result().isError()
        && (signal.isCancelled() || Thread.currentThread().isInterrupted())) {
      // The error may be the interrupt's doing, and says nothing of the effect.
      throw new CancellationException(call.name() + " was interrupted.");
    }
    try {
      scope.throwIfStopped();
    } catch (Stop stop) {
      if (stop.status() == Status.BLOCKED) {
        throw stop;
      }
      Outcome cut = scope.close(new Stop(Status.EFFECT_UNKNOWN, call.name() + " was cut short."));
      if (!cut.unknownEffects().isEmpty()) {
        made = Attempts.of(ToolResult.error(Failure.TIMED_OUT, cut.reason()));
      }
    }
    return made.using(Meter.checked(scope.budget().usage()));
  }

  @Override
  public String describe(Throwable thrown) {
    return Failures.describe(thrown, agent.spec().loop(), agent, place.hooks());
  }

  /**
   * Takes the place of the calling run above the runs that a tool starts. They get its id for their
   * keys, and stop it if they leave an effect in doubt.
   */
  private Scope standIn(String runId) {
    Recorder onlyId =
        new Recorder() {
          @Override
          public String runId(Host host) {
            return runId;
          }
        };
    Scope scope = Scope.open(Placement.top(agent, place.host(), onlyId), agent, Task.of(""));
    scope.files().holdTask(context.media());
    signal.onCancel(() -> scope.stop(new Stop(Status.CANCELLED, "The call was given up.")));
    return scope;
  }
}
