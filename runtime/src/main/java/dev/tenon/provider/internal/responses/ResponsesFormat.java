package dev.tenon.provider.internal.responses;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.provider.internal.OpenAiSchemas;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.provider.spi.Transcript.Call;
import dev.tenon.provider.spi.Transcript.ModelTurn;
import dev.tenon.provider.spi.Transcript.Result;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.provider.spi.Transcript.UserTurn;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OpenAI Responses. The conversation is sent whole each time, and nothing is stored there. */
public final class ResponsesFormat extends WireFormat {
  static final String DATA_FORMAT = "openai-responses";
  private static final MediaSupport MEDIA =
      MediaSupport.of(
              "image/",
              "application/pdf",
              "audio/wav",
              "audio/mpeg",
              "audio/mp4",
              "audio/webm",
              "audio/ogg")
          .alsoInResults();

  public ResponsesFormat(Settings settings) {
    super(settings, DATA_FORMAT, Transcript.PLAIN_ID, null, MEDIA);
    settings.requireNoSeed("OpenAI Responses", "Leave it out, or use the provider openai-chat.");
  }

  @Override
  protected ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    for (ToolSpec tool : tools) {
      DerivedSchema parameters = OpenAiSchemas.parameters(tool, mayBeStrict);
      all.addObject()
          .put("type", "function")
          .put("name", tool.name())
          .put("description", tool.description())
          .put("strict", parameters.strict()) // Unsaid, it would make optional values required.
          .set("parameters", parameters.json());
    }
    return all;
  }

  @Override
  protected Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    return OpenAiSchemas.reply(neutral);
  }

  @Override
  protected ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    ObjectNode options = Json.object().put("model", settings.model()).put("store", false);
    options.setAll(settings.sampling("top_p", "max_output_tokens", "seed"));
    // Models from before reasoning may refuse to be asked for it.
    if (Stream.of("gpt-4", "gpt-3", "chat").noneMatch(settings.model()::contains)) {
      options.putArray("include").add("reasoning.encrypted_content");
    }
    if (streaming) {
      options.put("stream", true);
    }
    if (replySchema != null) {
      ObjectNode format = options.putObject("text").putObject("format").put("type", "json_schema");
      format.put("name", "reply").put("strict", replySchema.strict());
      format.set("schema", replySchema.json());
    }
    return options;
  }

  @Override
  protected ObjectNode conversation(String system, List<Turn> turns) {
    ObjectNode fields =
        system.isEmpty() ? Json.object() : Json.object().put("instructions", system);
    ArrayNode input = fields.putArray("input");
    for (Turn turn : turns) {
      if (turn instanceof ModelTurn own) {
        ownParts(own, item -> Nodes.is(item, "function_call"), ResponsesFormat::fill)
            .ifPresentOrElse(items -> addOwn(items, input), () -> addForeign(own, input));
      } else if (turn instanceof UserTurn user) {
        for (Result result : user.results()) {
          ObjectNode item = input.addObject().put("type", "function_call_output");
          item.put("call_id", result.call().id())
              .set("output", content(result.text(), result.media()));
        }
        if (!user.texts().isEmpty()) {
          input.addObject().put("role", "user").set("content", content(user.text(), user.media()));
        }
      }
    }
    return fields;
  }

  private static JsonNode content(String text, List<Media> media) {
    if (media.isEmpty()) {
      return TextNode.valueOf(text);
    }
    ArrayNode parts = Json.array().add(typed("input_text").put("text", text));
    for (Media file : media) {
      String url = MediaSupport.dataUrl(file);
      parts.add(
          switch (file.kind()) {
            case IMAGE -> typed("input_image").put("detail", "auto").put("image_url", url);
            case PDF ->
                typed("input_file")
                    .put("filename", MediaSupport.pdfName(file))
                    .put("file_data", url);
            case AUDIO -> typed("input_audio").put("audio_url", url);
          });
    }
    return parts;
  }

  private static ObjectNode typed(String type) {
    return Json.object().put("type", type);
  }

  private static void addOwn(List<ObjectNode> items, ArrayNode input) {
    int end = items.size();
    while (end > 0 && Nodes.is(items.get(end - 1), "reasoning")) {
      end--; // Reasoning is refused without the item that it led to.
    }
    // Reasoning that is only an id points at nothing, and the ids of other items point at it.
    boolean linked = items.stream().noneMatch(ResponsesFormat::isHollowReasoning);
    for (ObjectNode item : items.subList(0, end)) {
      if (linked) {
        input.add(item);
      } else if (!Nodes.is(item, "reasoning")) {
        input.add(item.remove(List.of("id")));
      }
    }
  }

  private static boolean isHollowReasoning(JsonNode item) {
    return Nodes.is(item, "reasoning")
        && !item.hasNonNull("encrypted_content")
        && item.path("content").isEmpty();
  }

  private static void addForeign(ModelTurn turn, ArrayNode input) {
    if (!turn.text().isEmpty()) {
      input.addObject().put("role", "assistant").put("content", turn.text());
    }
    turn.calls().forEach(call -> fill(input.addObject().put("type", "function_call"), call));
  }

  private static void fill(ObjectNode item, Call call) {
    item.put("call_id", call.id()).put("name", call.name()).put("arguments", call.arguments());
  }

  @Override
  protected ReplyReader reader(List<Message> messages, ChatCall call) {
    return new ResponsesReader(call);
  }

  @Override
  protected boolean blamesProviderData(String error) {
    return error.contains("encrypted content") || error.contains("provided without its required");
  }
}
