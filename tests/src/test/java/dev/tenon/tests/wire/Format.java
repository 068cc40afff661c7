package dev.tenon.tests.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a scripted turn as each provider would: signed, and costing 10 tokens in and 2 out. */
enum Format {
  CHAT("openai-chat", "/response_format/json_schema/schema") {
    @Override
    JsonNode whole(Turn turn, String signature) {
      ObjectNode reply = ending(turn);
      ObjectNode message = ((ObjectNode) reply.at("/choices/0")).putObject("message");
      message.put("content", turn.text()).put("reasoning_content", signature);
      for (ToolCall call : turn.calls()) {
        ObjectNode function =
            message
                .withArrayProperty("tool_calls")
                .addObject()
                .put("id", call.id())
                .putObject("function");
        function.put("name", call.name()).put("arguments", call.arguments());
      }
      return reply;
    }

    @Override
    List<JsonNode> events(Turn turn, String signature) {
      List<JsonNode> events = new ArrayList<>();
      String delta = "{'choices':[{'delta':%s}]}";
      events.add(json(delta, json("{'reasoning_content':%s}", signature)));
      pieces(turn.text()).forEach(piece -> events.add(json(delta, json("{'content':%s}", piece))));
      for (int i = 0; i < turn.calls().size(); i++) {
        ToolCall call = turn.calls().get(i);
        events.add(
            json(
                delta,
                json(
                    "{'tool_calls':[{'index':%s,'id':%s,'function':{'name':%s}}]}",
                    i, call.id(), call.name())));
        for (String piece : pieces(call.arguments())) {
          events.add(
              json(
                  delta,
                  json("{'tool_calls':[{'index':%s,'function':{'arguments':%s}}]}", i, piece)));
        }
      }
      events.add(ending(turn));
      return events;
    }

    private ObjectNode ending(Turn turn) {
      return json(
          "{'choices':[{'finish_reason':%s}],'usage':{'prompt_tokens':10,'completion_tokens':2}}",
          turn.cutOff() ? "length" : "stop");
    }
  },

  RESPONSES("openai-responses", "/text/format/schema") {
    @Override
    JsonNode whole(Turn turn, String signature) {
      ArrayNode output =
          Json.array().add(json("{'type':'reasoning','encrypted_content':%s}", signature));
      if (!turn.text().isEmpty()) {
        output.add(
            json("{'type':'message','role':'assistant','content':[{'text':%s}]}", turn.text()));
      }
      for (ToolCall call : turn.calls()) {
        output.add(
            json(
                "{'type':'function_call','call_id':%s,'name':%s,'arguments':%s}",
                call.id(), call.name(), call.arguments()));
      }
      return json(
          "{'status':%s,'output':%s,'usage':{'input_tokens':10,'output_tokens':2}}",
          turn.cutOff() ? "incomplete" : "completed", output);
    }

    @Override
    List<JsonNode> events(Turn turn, String signature) {
      JsonNode whole = whole(turn, signature);
      List<JsonNode> events = new ArrayList<>();
      pieces(turn.text())
          .forEach(
              piece -> events.add(json("{'type':'response.output_text.delta','delta':%s}", piece)));
      whole
          .path("output")
          .forEach(
              item -> events.add(json("{'type':'response.output_item.done','item':%s}", item)));
      events.add(
          json("{'type':%s,'response':%s}", "response." + whole.path("status").asText(), whole));
      return events;
    }
  },

  ANTHROPIC("anthropic", "/output_config/format/schema") {
    @Override
    JsonNode whole(Turn turn, String signature) {
      ArrayNode content =
          Json.array().add(json("{'type':'thinking','thinking':'Hm','signature':%s}", signature));
      content.add(json("{'type':'text','text':%s}", turn.text()));
      for (ToolCall call : turn.calls()) {
        content.add(
            json(
                "{'type':'tool_use','id':%s,'name':%s,'input':%s}",
                call.id(), call.name(), Json.parse(call.arguments())));
      }
      return json(
          "{'content':%s,'stop_reason':%s,'usage':{'input_tokens':10,'output_tokens':2}}",
          content, turn.cutOff() ? "max_tokens" : "end_turn");
    }

    @Override
    List<JsonNode> events(Turn turn, String signature) {
      JsonNode whole = whole(turn, signature);
      List<JsonNode> events = new ArrayList<>();
      for (int i = 0; i < whole.path("content").size(); i++) {
        ObjectNode block = (ObjectNode) whole.path("content").get(i);
        String field =
            Stream.of("signature", "text", "input").filter(block::has).findFirst().orElseThrow();
        String content = Json.display(block.remove(field));
        events.add(json("{'type':'content_block_start','index':%s,'content_block':%s}", i, block));
        for (String piece : pieces(content)) {
          events.add(
              json(
                  "{'type':'content_block_delta','index':%s,'delta':{%s:%s}}",
                  i, field.equals("input") ? "partial_json" : field, piece));
        }
      }
      events.add(
          json(
              "{'type':'message_delta','delta':{'stop_reason':%s},'usage':%s}",
              whole.path("stop_reason"), whole.path("usage")));
      events.add(json("{'type':'message_stop'}"));
      return events;
    }
  },

  GEMINI("gemini", "/generationConfig/responseJsonSchema") {
    @Override
    JsonNode whole(Turn turn, String signature) {
      ArrayNode parts = Json.array();
      pieces(turn.text()).forEach(piece -> parts.add(json("{'text':%s}", piece)));
      for (ToolCall call : turn.calls()) {
        parts.add(
            json(
                "{'functionCall':{'name':%s,'args':%s}}",
                call.name(), Json.parse(call.arguments())));
      }
      ((ObjectNode) parts.get(0)).put("thoughtSignature", signature);
      return json(
          "{'candidates':[{'content':{'parts':%s},'finishReason':%s}],'usageMetadata':%s}",
          parts,
          turn.cutOff() ? "MAX_TOKENS" : "STOP",
          json("{'promptTokenCount':10,'candidatesTokenCount':2}"));
    }

    @Override
    List<JsonNode> events(Turn turn, String signature) {
      JsonNode last = whole(turn, signature);
      List<JsonNode> events = new ArrayList<>();
      for (JsonNode part : ((ObjectNode) last.at("/candidates/0/content")).remove("parts")) {
        events.add(json("{'candidates':[{'content':{'parts':[%s]}}]}", part));
      }
      events.add(last);
      return events;
    }
  };

  final String provider;

  /** Where a request holds the schema for its reply. */
  final String schemaPointer;

  Format(String provider, String schemaPointer) {
    this.provider = provider;
    this.schemaPointer = schemaPointer;
  }

  abstract JsonNode whole(Turn turn, String signature);

  abstract List<JsonNode> events(Turn turn, String signature);

  private static List<String> pieces(String text) {
    return Pattern.compile("(?s).{1,5}")
        .matcher(text)
        .results()
        .map(match -> match.group())
        .toList();
  }

  /** Fills a template, written with single quotes, with values as JSON. */
  private static ObjectNode json(String template, Object... values) {
    Object[] written =
        Stream.of(values)
            .map(
                value ->
                    value instanceof JsonNode node
                        ? Json.write(node)
                        : value instanceof String text ? Json.quote(text) : value)
            .toArray();
    return (ObjectNode) Json.parse(template.replace('\'', '"').formatted(written));
  }
}
