package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Labels;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that run the agent. */
final class RunRoutes {
  private final Settings settings;
  private final Tasks tasks;
  private final Runs runs;
  private final Holders holders = new Holders();
  private final @Nullable Journals journals;
  private final long created = Instant.now().getEpochSecond();

  RunRoutes(Settings settings, Runs runs, @Nullable Journals journals) {
    this.settings = settings;
    this.tasks = new Tasks(settings.trustsSystemMessages());
    this.runs = runs;
    this.journals = journals;
  }

  void generate(Exchange exchange) {
    run(exchange, tasks.ofGenerate(bodyOf(exchange)), ValueReplies.whole(exchange));
  }

  void generateStream(Exchange exchange) {
    StepFrames steps = StepFrames.markdown(exchange);
    run(exchange, tasks.ofGenerate(bodyOf(exchange)), ValueReplies.streamed(exchange, steps, true));
  }

  // Evaluators join the values and ignore errors, so unless asked this sends only a final answer.
  void generateFull(Exchange exchange) {
    Task task = tasks.ofGenerate(bodyOf(exchange));
    StepFrames steps = StepFrames.raw(exchange, exchange.query("filter_steps").orElse(""));
    boolean early = exchange.flag("stream_answer");
    run(exchange, task, ValueReplies.streamed(exchange, steps, early));
  }

  void chat(Exchange exchange) {
    JsonNode body = bodyOf(exchange);
    run(exchange, tasks.ofChat(body), completion(exchange, body).whole());
  }

  void chatStream(Exchange exchange) {
    JsonNode body = bodyOf(exchange);
    StepFrames steps = StepFrames.markdown(exchange);
    run(exchange, tasks.ofChat(body), completion(exchange, body).streamed(steps));
  }

  // No steps here: OpenAI's streams have none, and not every client skips what it does not know.
  void chatCompletions(Exchange exchange) {
    JsonNode body = bodyOf(exchange);
    Completion completion = completion(exchange, body);
    Reply reply =
        Tasks.flag(body, "stream")
            ? completion.streamed(StepFrames.raw(exchange, "none"))
            : completion.whole();
    run(exchange, tasks.ofChat(body), reply);
  }

  void models(Exchange exchange) {
    exchange.send(Json.object().put("object", "list").set("data", Json.array().add(asModel())));
  }

  void model(Exchange exchange) {
    exchange.send(asModel());
  }

  private ObjectNode asModel() {
    return Json.object()
        .put("id", settings.agent().name())
        .put("object", "model")
        .put("created", created)
        .put("owned_by", "tenon")
        .put("description", settings.agent().description());
  }

  private Completion completion(Exchange exchange, JsonNode body) {
    return new Completion(exchange, body, settings.agent().name());
  }

  private void run(Exchange exchange, Task task, Reply reply) {
    long earlier = task.history().stream().mapToLong(message -> message.text().length()).sum();
    settings.bodyLimits().checkText(earlier + task.input().length());
    Requester requester = settings.requesterOf(exchange.headers());
    String id = Journals.newId();
    Task named =
        holders
            .restore(task, requester)
            .withLabel(Labels.LOGGED_AS, Log.nameOf(id))
            .withContext(requester.context());
    try (Runs.Slot slot = runs.admit()) {
      Function<Task, Outcome> work =
          journals == null
              ? settings.agent()::run
              : full -> journals.start(id, full, requester, slot);
      Optional<Failure> failure;
      try {
        Outcome outcome = new Relay(exchange, slot).run(work, named, reply);
        slot.vacate();
        holders.keep(task, requester, outcome);
        failure = conclude(id, outcome, exchange, reply);
      } catch (RuntimeException e) {
        Log.error("The run " + Log.nameOf(id) + " failed", e);
        String reason = Failure.OF_THE_SERVER + " The run's calls may have had effects.";
        failure = Optional.of(new Failure(Outcome.Status.CRASHED, reason, List.of()));
      }
      failure.ifPresent(told -> exchange.fail(errorOf(told, id)));
      exchange.endStream();
    }
  }

  /** Sends the answer, if there is one. The journal goes if nothing is left to do or to tell. */
  private Optional<Failure> conclude(String id, Outcome outcome, Exchange exchange, Reply reply) {
    Failure.log(id, outcome);
    boolean keep =
        outcome.status() == Outcome.Status.WAITING
            || (!outcome.effects().isEmpty() && (!outcome.isAnswered() || exchange.isAbandoned()));
    if (journals != null && !keep) {
      journals.forget(id);
    }
    if (!outcome.isAnswered()) {
      return Optional.of(Failure.of(outcome));
    }
    reply.answer(outcome);
    return Optional.empty();
  }

  private HttpError errorOf(Failure failure, String id) {
    StoredRun kept = journals == null ? null : journals.findIfReadable(id).orElse(null);
    return kept == null
        ? HttpError.failed(failure)
        : HttpError.kept(failure, kept, settings.rootPath() + ApprovalRoutes.PATH + "/" + id);
  }

  private JsonNode bodyOf(Exchange exchange) {
    return exchange.object(settings.bodyLimits());
  }
}
