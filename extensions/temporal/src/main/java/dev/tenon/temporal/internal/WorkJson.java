package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Held;
import dev.tenon.agent.spi.QuestionJson;
import dev.tenon.internal.Edit;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.CRC32;

/** What a workflow and its workers tell each other. Temporal stores it, so it is a format. */
final class WorkJson {
  // A worker that knows only format 1 would run a call that untrusted text should hold.
  static final int FORMAT = 2;

  // Temporal takes 2 MiB in one payload, and 4 MiB in one message.
  private static final int MAX_BYTES = 1_500_000;

  // Each request repeats a run's files, in base64.
  static final int MAX_MEDIA_BYTES = 1_000_000;

  private WorkJson() {}

  /** Its message ends a sentence. */
  static final class TooLarge extends Exception {
    private static final long serialVersionUID = 1;

    private TooLarge(int bytes) {
      super("has " + bytes + " bytes, and at most " + MAX_BYTES + " can pass between workers.");
    }
  }

  static void requireRoomFor(JsonNode value) throws TooLarge {
    int bytes = bytesOf(Json.write(value));
    if (bytes > MAX_BYTES) {
      throw new TooLarge(bytes);
    }
  }

  /** Whether the value can pass, together with the key of its work. */
  static boolean hasRoomFor(JsonNode value) {
    return bytesOf(Json.write(value)) < MAX_BYTES - 10_000;
  }

  private static int bytesOf(String json) {
    // Temporal writes each half of a surrogate pair as an escape of six bytes.
    return json.chars()
        .map(c -> c < 0x80 ? 1 : c < 0x800 ? 2 : Character.isSurrogate((char) c) ? 6 : 3)
        .sum();
  }

  /** What must be the same for a result to be this work's. A prompt may change. */
  static String keyOf(JsonNode work) {
    JsonNode call = work.path("call");
    String what = call.path("name").asText() + " " + call.path("arguments").asText();
    return work.path("path").asText() + " " + sum(what);
  }

  static ObjectNode request(ChatRequest request) {
    return ValueJson.request(request, ChatRequest.of(List.of()));
  }

  static ChatRequest readRequest(JsonNode json, Function<ToolSpec, ToolSpec> whole) {
    ChatRequest request = ValueJson.readRequest(json, ChatRequest.of(List.of()));
    return request.withTools(request.tools().stream().map(whole).toList());
  }

  static ObjectNode reply(ChatReply reply) {
    ObjectNode json = Json.object().set("reply", ValueJson.message(reply.message()));
    return json.set("usage", ValueJson.usage(reply.usage()));
  }

  static ObjectNode failure(ModelException failure) {
    return Json.object()
        .put("failure", failure.kind().name())
        .put("text", Texts.shorten(Texts.messageOf(failure), 10_000))
        .set("usage", ValueJson.usage(failure.usage()));
  }

  /** The reply. If there was none, it throws why. */
  static ChatReply readReply(JsonNode json) {
    throwAnyFailure(json);
    return ChatReply.of(
        ValueJson.readMessage(json.path("reply")), ValueJson.readUsage(json.path("usage")));
  }

  static void throwAnyFailure(JsonNode json) {
    if (json.has("failure")) {
      ModelException.Kind kind = ModelException.Kind.valueOf(json.get("failure").asText());
      Usage usage = ValueJson.readUsage(json.path("usage"));
      throw new ModelException(kind, json.path("text").asText(), usage, null);
    }
  }

  static ObjectNode attempts(Attempts attempts, ToolSpec spec) {
    ObjectNode json = Json.object().put("timedOut", attempts.timedOut());
    attempts
        .result()
        .awaitedApproval()
        .ifPresent(
            exact ->
                json.put("signature", sum(ValueJson.signature(spec.inputSchema())))
                    .set("held", ValueJson.call(exact)));
    attempts
        .result()
        .awaitedAnswer()
        .ifPresent(question -> json.set("question", QuestionJson.write(question)));
    if (attempts.result().cause().orElse(null) instanceof Edit edit) {
      json.put("edited", edit.arguments()).put("by", edit.by());
    }
    json.set("usage", ValueJson.usage(attempts.usage()));
    return json.set("result", ValueJson.result(attempts.result()));
  }

  /** False if the call was held for a tool with other parameters than this one. */
  static boolean isHeldAs(JsonNode json, ToolSpec spec) {
    return !json.has("held")
        || json.path("signature").asText().equals(sum(ValueJson.signature(spec.inputSchema())));
  }

  static Attempts readAttempts(JsonNode json) {
    ToolResult result = ValueJson.readResult(json.path("result"));
    if (json.has("question") || json.has("edited")) {
      Throwable cause =
          json.has("question")
              ? new Question.Unanswered(QuestionJson.read(json.get("question")))
              : new Edit(json.get("edited").asText(), json.path("by").asText());
      result =
          ToolResult.error(result.failure().orElseThrow(), result.text(), cause)
              .withUntrustedSources(result.untrustedSources());
    }
    return new Attempts(
        json.has("held")
            ? Held.result(Hold.Reason.APPROVAL, ValueJson.readCall(json.get("held")), result.text())
            : result,
        json.path("timedOut").asBoolean(),
        ValueJson.readUsage(json.path("usage")));
  }

  static void addAnswers(ObjectNode work, List<Question.Answered> answers) {
    for (Question.Answered one : answers) {
      work.withArrayProperty("answers")
          .add(QuestionJson.write(one.question()).set("answer", QuestionJson.write(one.answer())));
    }
  }

  static List<Question.Answered> readAnswers(JsonNode work) {
    return ValueJson.readList(
        work.path("answers"),
        one ->
            new Question.Answered(
                QuestionJson.read(one), QuestionJson.readAnswer(one.path("answer"))));
  }

  static Map<String, String> readLabels(JsonNode json) {
    Map<String, String> labels = new LinkedHashMap<>();
    json.path("labels")
        .properties()
        .forEach(label -> labels.put(label.getKey(), label.getValue().asText()));
    return Collections.unmodifiableMap(labels);
  }

  private static String sum(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(StandardCharsets.UTF_8));
    return Long.toHexString(sum.getValue());
  }
}
