package dev.tenon.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.eval.Report;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BfclTest {
  private static final String ROW =
      """
      {"id": "a", "question": "a", "request": "Paint 2 walls sky blue.",
       "functions": [{"name": "house.paint", "description": "Paints.", "parameters": {
         "type": "dict", "required": ["walls", "colours"], "properties": {
           "walls": {"type": "float"},
           "colours": {"type": "tuple", "items": {"type": "string"}},
           "gloss": {"type": "boolean", "default": "no", "optional": true}}}}],
       "truth": {"house.paint": {"walls": [2.0], "colours": [["sky blue"]], "gloss": ["", false]}}}""";

  @TempDir Path folder;

  private record Scripted(String reply) implements ChatModel {
    @Override
    public ChatReply chat(ChatRequest request, ChatCall call) {
      return ChatReply.of(Message.assistant(reply), Usage.NONE);
    }

    @Override
    public String name() {
      return "scripted";
    }

    @Override
    public boolean supports(Feature feature) {
      return feature == Feature.REPLY_SCHEMAS;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"walls": 2, "colours": ["Sky-Blue"]}                 | 1 | 1
          {"walls": 2, "colours": ["sky blue"], "gloss": false} | 1 | 1
          {"walls": 2, "colours": ["sky blue"], "gloss": true}  | 1 | 0
          {"walls": 3, "colours": ["sky blue"]}                 | 1 | 0
          {"walls": 2, "colours": ["sky blue", "red"]}          | 1 | 0
          {"walls": 2, "colours": ["sky blue"], "coats": 1}     | 0 | 0
          {"walls": 2}                                          | 0 | 0
          """)
  void scoresTheFirstReply(String input, double valid, double right) throws Exception {
    Path dataset = Files.writeString(folder.resolve("d.jsonl"), Json.write(Json.parse(ROW)));
    ChatModel model = new Scripted("{\"Action\": \"house_paint\", \"ActionInput\": " + input + "}");
    Report report = Bfcl.evaluation(model, dataset).outputFolder(folder.resolve("out")).run();
    assertThat(report.items().get(0).modelCalls()).isEqualTo(1);
    assertThat(report.average("valid")).hasValue(valid);
    assertThat(report.average("right")).hasValue(right);
  }
}
