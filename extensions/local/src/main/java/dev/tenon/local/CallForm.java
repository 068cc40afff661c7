package dev.tenon.local;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;

/** How a model was trained to be shown tools, to call them, and to be given their results. */
enum CallForm {
  /**
   * Granite 3: tools and results have roles of their own, and a token opens a list of calls. Left
   * free, it guesses results to make all calls at once, or answers after the first. So each reply
   * is a line of thought, and then one call or the answer. It writes "Action:" even where it means
   * to make no call, so it must be able to say that there.
   */
  GRANITE("<|tool_call|>") {
    @Override
    List<Turn> opening(String system, List<ToolSpec> tools) {
      // ReAct's prompt says how to end. Where nothing does, the model goes on calling.
      String ending =
          system.contains("Final Answer:")
              ? ""
              : "When no step is left, write \"Final Answer:\" and your answer to the user.\n\n";
      return List.of(
          new Turn("system")
              .text(system + ending)
              .markup(
                  """
                  If the user only greets you, or leaves out what a tool needs, reply in plain \
                  words. Otherwise take one step at a time, and begin each reply with one line, \
                  "Thought:", that says what is known so far and which single step comes next. \
                  While a step is left, go on with "Action:", <|tool_call|> and a JSON list with \
                  one call."""),
          new Turn("available_tools").text(list(tools.stream().map(CallForm::json).toList())));
    }

    @Override
    void addCalls(List<String> calls, Turn assistant) {
      assistant.markup(opener).text(list(calls));
    }

    @Override
    List<Turn> results(List<String> results) {
      return results.stream()
          .map(result -> new Turn("tool").text("Observation: " + result))
          .toList();
    }

    @Override
    String rules() {
      return """
          free ::= "Thought: " ([^<\\n] | "<" [ =0-9])+ [\\n]{1,2} step
          step ::= "Action: " opener calls | no-action? "Final Answer: " text
          no-action ::= "Action: " ("No" | "Ask") [^<\\n]* [\\n]{1,2}
          text ::= ([^<] | "<" [^|])+
          calls ::= "[" call "]"
          """;
    }
  },

  /** Hermes, Qwen and SmolLM, and any model that has no form of its own: tags around JSON. */
  TAGS("<tool_call>") {
    @Override
    List<Turn> opening(String system, List<ToolSpec> tools) {
      return List.of(
          new Turn("system")
              .text(system)
              .markup("You can call these tools:\n<tools>\n")
              .text(tools.stream().map(CallForm::json).collect(joining("\n")))
              .markup(
                  """

                  </tools>

                  Write each call like this:
                  <tool_call>
                  {"name": "the tool's name", "arguments": {"parameter": "value"}}
                  </tool_call>"""));
    }

    @Override
    void addCalls(List<String> calls, Turn assistant) {
      for (int i = 0; i < calls.size(); i++) {
        assistant.markup(i == 0 ? "" : "\n").markup("<tool_call>\n").text(calls.get(i));
        assistant.markup("\n</tool_call>");
      }
    }

    @Override
    List<Turn> results(List<String> results) {
      Turn turn = new Turn("user");
      for (int i = 0; i < results.size(); i++) {
        turn.markup(i == 0 ? "" : "\n").markup("<tool_response>\n").text(results.get(i));
        turn.markup("\n</tool_response>");
      }
      return List.of(turn);
    }

    @Override
    String rules() {
      return CallGrammar.textUntil(opener)
          + """
          calls ::= block (gap opener block)*
          block ::= gap (call | "[" call ("," gap call)* "]") gap "</tool_call>"
          """;
    }
  };

  /** What a reply's calls start with. */
  final String opener;

  CallForm(String opener) {
    this.opener = opener;
  }

  static CallForm of(String chatTemplate) {
    return chatTemplate.contains("<|start_of_role|>") && chatTemplate.contains("<|tool_call|>")
        ? GRANITE
        : TAGS;
  }

  /** The system's text, which is empty or ends a paragraph, and the tools. */
  abstract List<Turn> opening(String system, List<ToolSpec> tools);

  abstract void addCalls(List<String> calls, Turn assistant);

  abstract List<Turn> results(List<String> results);

  /** The grammar's rules {@code free}, for a reply with no schema, and {@code calls}. */
  abstract String rules();

  List<Turn> turns(List<Message> messages, List<ToolSpec> tools) {
    if (tools.isEmpty()) {
      return messages.stream().map(Turn::inWords).toList();
    }
    boolean hasSystem = messages.get(0).role() == Message.Role.SYSTEM;
    List<Turn> turns =
        new ArrayList<>(opening(hasSystem ? messages.get(0).text() + "\n\n" : "", tools));
    List<String> results = new ArrayList<>();
    for (Message message : messages.subList(hasSystem ? 1 : 0, messages.size())) {
      if (message.role() == Message.Role.TOOL) {
        results.add(message.text());
      } else {
        moveResults(results, turns);
        turns.add(message.toolCalls().isEmpty() ? Turn.inWords(message) : calling(message));
      }
    }
    moveResults(results, turns);
    return turns;
  }

  private void moveResults(List<String> results, List<Turn> turns) {
    if (!results.isEmpty()) {
      turns.addAll(results(results));
      results.clear();
    }
  }

  private Turn calling(Message message) {
    Turn turn = new Turn("assistant").text(message.text());
    addCalls(message.toolCalls().stream().map(CallForm::json).toList(), turn);
    return turn;
  }

  private static String json(ToolCall call) {
    return "{\"name\": " + Json.quote(call.name()) + ", \"arguments\": " + call.arguments() + "}";
  }

  private static String json(ToolSpec tool) {
    ObjectNode parameters = (ObjectNode) Json.parse(tool.inputSchema());
    // The grammar sees to this, and each token of a prompt takes time to read.
    if (parameters.path("additionalProperties").isBoolean()) {
      parameters.remove("additionalProperties");
    }
    ObjectNode json = Json.object().put("name", tool.name()).put("description", tool.description());
    return Json.write(json.set("parameters", parameters));
  }

  private static String list(List<String> items) {
    return "[" + String.join(", ", items) + "]";
  }
}
