package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder for datasets and output, and an agent on a scripted model. */
abstract class Fixture {
  @TempDir Path folder;
  final List<String> warnings = new ArrayList<>();
  final List<String> asked = new CopyOnWriteArrayList<>();

  /** Answers with its input in capitals, and fails on "fail". */
  final Agent shouting =
      agent(
          question -> {
            if (question.equals("fail")) {
              throw new ModelException(ModelException.Kind.RATE, "Too many requests.");
            }
            return question.toUpperCase(Locale.ROOT);
          });

  /** An agent that passes its input to a tool, and answers with the result. */
  Agent agent(UnaryOperator<String> answer) {
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              Message last = request.messages().get(request.messages().size() - 1);
              if (last.role() == Message.Role.TOOL) {
                return Message.assistant(last.text());
              }
              asked.add(last.text());
              String arguments = Json.write(Json.object().put("text", answer.apply(last.text())));
              return Message.assistant("", List.of(ToolCall.of("echo", arguments)));
            });
    return ReActAgent.builder(model).tools(echo()).build();
  }

  static Toolset echo() {
    ToolSpec spec =
        ToolSpec.builder("echo")
            .description("Gives its text back.")
            .readOnly(true)
            .inputSchema(
                "{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"}},\"required\":[\"text\"]}")
            .build();
    return Toolset.of(
        spec,
        (arguments, context) -> ToolResult.ofText(Json.parse(arguments).path("text").asText()));
  }

  Evaluation evaluation(Agent agent, Path dataset) {
    return Evaluation.of(agent)
        .dataset(dataset)
        .outputFolder(folder.resolve("out"))
        .warningsTo(warnings::add);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  JsonNode output(String name) throws IOException {
    return Json.parse(Files.readString(folder.resolve("out").resolve(name)));
  }

  List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.startsWith("."))
          .toList();
    }
  }
}
