package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.time.Instant;

/** The routes that run the agent. */
final class RunRoutes {
  private final Settings settings;
  private final Runs runs;
  private final long created = Instant.now().getEpochSecond();

  RunRoutes(Settings settings, Runs runs) {
    this.settings = settings;
    this.runs = runs;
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
    boolean early = exchange.query("stream_answer").filter("true"::equals).isPresent();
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
    Task placed = task.withContext(settings.contextOf(exchange.headers()));
    try (Runs.Slot slot = runs.admit()) {
      Outcome outcome = new Relay(exchange, slot).run(settings.agent(), placed, reply);
      slot.vacate();
      if (outcome.isAnswered()) {
        reply.answer(outcome);
      } else {
        exchange.fail(HttpError.failed(outcome));
      }
      exchange.endStream();
    }
  }

  private JsonNode bodyOf(Exchange exchange) {
    String text = exchange.body(settings.maxBodyBytes());
    JsonNode body;
    try {
      body = Json.parse(text);
    } catch (IllegalArgumentException e) {
      throw new HttpError(400, "bad_request", "The body is " + Texts.messageOf(e));
    }
    if (!body.isObject()) {
      throw HttpError.invalid("The body must be a JSON object.");
    }
    return body;
  }
}
