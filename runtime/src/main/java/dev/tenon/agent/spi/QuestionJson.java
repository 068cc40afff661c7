package dev.tenon.agent.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Question;

/** Questions and answers, to JSON and back. This is part of the stored format. */
public final class QuestionJson {
  private QuestionJson() {}

  public static ObjectNode write(Question question) {
    return Json.object()
        .put("text", question.text())
        .put("schema", question.schema())
        .put("state", question.state())
        .put("restart", question.restart().name());
  }

  public static ObjectNode write(Answer answer) {
    return Json.object().put("kind", answer.kind().name()).put("text", answer.text());
  }

  public static Question read(JsonNode json) {
    return new Question(
        json.path("text").asText(),
        json.path("schema").asText(),
        json.path("state").asText(),
        Question.Restart.valueOf(json.path("restart").asText()));
  }

  public static Answer readAnswer(JsonNode json) {
    return new Answer(Answer.Kind.valueOf(json.path("kind").asText()), json.path("text").asText());
  }
}
