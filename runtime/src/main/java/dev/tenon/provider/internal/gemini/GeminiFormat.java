package dev.tenon.provider.internal.gemini;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.provider.spi.Transcript.Call;
import dev.tenon.provider.spi.Transcript.ModelTurn;
import dev.tenon.provider.spi.Transcript.Result;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.provider.spi.Transcript.UserTurn;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gemini generateContent. The model's name, and whether to stream, are in the URL. */
public final class GeminiFormat extends WireFormat {
  static final String DATA_FORMAT = "gemini";

  /** What Google says to sign a call with when another model made it. */
  private static final String FOREIGN_SIGNATURE = "skip_thought_signature_validator";

  public GeminiFormat(Settings settings) {
    super(settings, DATA_FORMAT, id -> true, RenamedTools.IDENTIFIERS, mediaOf(settings.model()));
  }

  /** Results hold media from version 3 on. A name with no version gets the form that all take. */
  private static MediaSupport mediaOf(String model) {
    return new MediaSupport(
        List.of("image/", "application/pdf", "audio/"),
        model.matches(".*gemini-([3-9]|[1-9]\\d)\\b.*")
            ? List.of("image/png", "image/jpeg", "image/webp", "application/pdf")
            : List.of());
  }

  @Override
  protected ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    ArrayNode declarations = all.addObject().putArray("functionDeclarations");
    for (ToolSpec tool : tools) {
      JsonNode schema = SchemaDialect.GEMINI.deriveOrKeep(Json.parse(tool.inputSchema())).json();
      ObjectNode function = declarations.addObject().put("name", tool.name());
      function.put("description", tool.description()).set("parametersJsonSchema", schema);
    }
    return all;
  }

  @Override
  protected Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    return Optional.of(SchemaDialect.GEMINI.deriveOrKeep(neutral));
  }

  @Override
  protected ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    ObjectNode config = settings.sampling("topP", "maxOutputTokens", "seed");
    if (replySchema != null) {
      config.put("responseMimeType", "application/json");
      config.set("responseJsonSchema", replySchema.json());
    }
    return config.isEmpty() ? Json.object() : Json.object().set("generationConfig", config);
  }

  @Override
  protected ObjectNode conversation(String system, List<Turn> turns) {
    ObjectNode fields = Json.object();
    if (!system.isEmpty()) {
      fields.putObject("systemInstruction").putArray("parts").add(text(system));
    }
    ArrayNode contents = fields.putArray("contents");
    for (Turn turn : turns) {
      if (turn instanceof ModelTurn own) {
        Optional<List<ObjectNode>> parts =
            ownParts(own, part -> part.has("functionCall"), GeminiFormat::fill);
        contents.add(content("model", parts.orElseGet(() -> foreignParts(own))));
      } else if (turn instanceof UserTurn user) {
        // The content that answers calls must have as many parts as there were calls.
        if (!user.results().isEmpty()) {
          contents.add(content("user", user.results().stream().map(GeminiFormat::answer).toList()));
        }
        if (!user.texts().isEmpty()) {
          List<ObjectNode> parts = new ArrayList<>(List.of(text(user.text())));
          user.media().forEach(file -> parts.add(inline(file)));
          contents.add(content("user", parts));
        }
      }
    }
    return fields;
  }

  private static List<ObjectNode> foreignParts(ModelTurn turn) {
    List<ObjectNode> parts = new ArrayList<>();
    turn.calls().forEach(call -> parts.add(fill(Json.object(), call)));
    if (!parts.isEmpty()) {
      parts.get(0).put("thoughtSignature", FOREIGN_SIGNATURE);
    }
    if (!turn.text().isEmpty()) {
      parts.add(0, text(turn.text()));
    }
    return parts;
  }

  private static ObjectNode fill(ObjectNode part, Call call) {
    ObjectNode function = Nodes.copy(part.path("functionCall"));
    function.put("id", call.id()).put("name", call.name()).set("args", call.input());
    return part.set("functionCall", function);
  }

  private static ObjectNode answer(Result result) {
    ObjectNode function =
        Json.object().put("id", result.call().id()).put("name", result.call().name());
    function.putObject("response").put(result.isError() ? "error" : "output", result.text());
    result.media().forEach(file -> function.withArrayProperty("parts").add(inline(file)));
    return Json.object().set("functionResponse", function);
  }

  private static ObjectNode inline(Media file) {
    ObjectNode data = Json.object().put("mimeType", file.mediaType()).put("data", file.base64());
    return Json.object().set("inlineData", data);
  }

  private static ObjectNode text(String text) {
    return Json.object().put("text", text);
  }

  private static ObjectNode content(String role, List<ObjectNode> parts) {
    return Json.object().put("role", role).set("parts", Json.array().addAll(parts));
  }

  @Override
  protected ReplyReader reader(List<Message> messages, ChatCall call) {
    return new GeminiReader(call);
  }

  @Override
  protected boolean blamesProviderData(String error) {
    return error.contains("thought signature") || error.contains("thought_signature");
  }
}
