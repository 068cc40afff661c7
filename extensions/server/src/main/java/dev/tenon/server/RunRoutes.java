package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Labels;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that run the agent. */
final class RunRoutes {
  private final Settings settings;
  private final Runs runs;
  private final @Nullable Journals journals;
  private final long created = Instant.now().getEpochSecond();

  RunRoutes(Settings settings, Runs runs, @Nullable Journals journals) {
    this.settings = settings;
    this.runs = runs;
    this.journals = journals;
  }

  void generate(Exchange exchange) {
    run(exchange, Tasks.ofGenerate(bodyOf(exchange)), ValueReplies.whole(exchange));
  }

  void generateStream(Exchange exchange) {
    StepFrames steps = StepFrames.markdown(exchange);
    run(exchange, Tasks.ofGenerate(bodyOf(exchange)), ValueReplies.streamed(exchange, steps, true));
  }

  // Evaluators join the values and ignore errors, so unless asked this sends only a final answer.
  void generateFull(Exchange exchange) {
    Task task = Tasks.ofGenerate(bodyOf(exchange));
    StepFrames steps = StepFrames.raw(exchange, exchange.query("filter_steps").orElse(""));
    boolean early = exchange.flag("stream_answer");
    run(exchange, task, ValueReplies.streamed(exchange, steps, early));
  }

  void chat(Exchange exchange) {
    JsonNode body = bodyOf(exchange);
    run(exchange, Tasks.ofChat(body), completion(exchange, body).whole());
  }

  void chatStream(Exchange exchange) {
    JsonNode body = bodyOf(exchange);
    StepFrames steps = StepFrames.markdown(exchange);
    run(exchange, Tasks.ofChat(body), completion(exchange, body).streamed(steps));
  }

  // No steps here: OpenAI's streams have none, and not every client skips what it does not know.
  void chatCompletions(Exchange exchange) {
    JsonNode body = bodyOf(exchange);
    Completion completion = completion(exchange, body);
    Reply reply =
        Tasks.flag(body, "stream")
            ? completion.streamed(StepFrames.raw(exchange, "none"))
            : completion.whole();
    run(exchange, Tasks.ofChat(body), reply);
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
    Requester requester = settings.requesterOf(exchange.headers());
    String id = Journals.newId();
    Function<Task, Outcome> work =
        journals == null ? settings.agent()::run : full -> journals.start(id, full, requester);
    try (Runs.Slot slot = runs.admit()) {
      // Too little of the id to read the run with.
      Task named = task.withLabel(Labels.LOGGED_AS, id.substring(0, 8));
      Outcome outcome =
          new Relay(exchange, slot).run(work, named.withContext(requester.context()), reply);
      slot.vacate();
      if (outcome.isAnswered()) {
        reply.answer(outcome);
      } else {
        exchange.fail(errorOf(outcome, id));
      }
      exchange.endStream();
    }
  }

  private HttpError errorOf(Outcome outcome, String id) {
    StoredRun kept = journals == null ? null : journals.findIfReadable(id).orElse(null);
    if (kept == null) {
      return HttpError.failed(outcome);
    }
    String path = settings.rootPath() + ApprovalRoutes.PATH + "/" + id;
    boolean waits = outcome.status() == Outcome.Status.WAITING;
    HttpError error =
        waits ? HttpError.waiting(kept.saved().waiting(), path) : HttpError.failed(outcome);
    return error.about(kept.toJson());
  }

  private JsonNode bodyOf(Exchange exchange) {
    return exchange.object(settings.maxBodyBytes());
  }
}
