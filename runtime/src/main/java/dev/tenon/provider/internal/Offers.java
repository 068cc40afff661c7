package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.internal.Cache;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.tool.ToolSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that requests carry. Each is derived once, so that it costs nothing on later turns
 * and is the same bytes, and is replaced if the server refuses it.
 */
final class Offers {
  /**
   * What one request carries.
   *
   * @param replySchemas the first is sent; the others wait in case it is refused
   * @param keep remembers the last thing given up. What went before it may have been innocent.
   */
  record Offer(Tools tools, List<DerivedSchema> replySchemas, Runnable keep) {}

  /** Tools with legal names, and as JSON unless there are none. */
  record Tools(WantedTools wanted, RenamedTools renamed, @Nullable ByteString json) {}

  record WantedTools(List<ToolSpec> specs, @Nullable Pattern legalNames) {}

  private record WantedReply(List<String> schemas, boolean besideTools) {
    WantedReply(ChatRequest request) {
      this(request.replySchemas(), !request.tools().isEmpty());
    }
  }

  private final WireFormat format;
  private final Cache<WantedTools, Tools> tools = new Cache<>();
  private final Cache<WantedReply, List<DerivedSchema>> replySchemas = new Cache<>();

  Offers(WireFormat format) {
    this.format = format;
  }

  /** The most that the server has not refused. */
  Offer best(ChatRequest request, @Nullable Pattern legalNames) {
    boolean constrained =
        !request.replySchemas().isEmpty()
            && !format.settings.lacking().contains(Feature.REPLY_SCHEMAS);
    return new Offer(
        tools.get(
            new WantedTools(request.tools(), legalNames),
            wanted -> write(wanted, format.settings.strictTools())),
        constrained ? replySchemas.get(new WantedReply(request), this::derive) : List.of(),
        () -> {});
  }

  /** The next reply schema, then none, then no strict tools. Empty when nothing is left to drop. */
  Optional<Offer> lessThan(Offer refused, ChatRequest request) {
    if (!refused.replySchemas().isEmpty()) {
      List<DerivedSchema> rest = refused.replySchemas().stream().skip(1).toList();
      return Optional.of(
          new Offer(refused.tools(), rest, () -> replySchemas.put(new WantedReply(request), rest)));
    }
    Tools loose = write(refused.tools().wanted(), tool -> false);
    return Objects.equals(loose.json(), refused.tools().json())
        ? Optional.empty()
        : Optional.of(new Offer(loose, List.of(), () -> tools.put(loose.wanted(), loose)));
  }

  private Tools write(WantedTools wanted, Predicate<ToolSpec> mayBeStrict) {
    wanted.specs().forEach(it -> parse(it.inputSchema(), "the schema of the tool " + it.name()));
    RenamedTools renamed = new RenamedTools(wanted.specs(), wanted.legalNames());
    if (wanted.specs().isEmpty()) {
      return new Tools(wanted, renamed, null);
    }
    ArrayNode all = format.tools(renamed.specs(), mayBeStrict);
    format.settings.bodyFields().path("tools").forEach(all::add);
    return new Tools(wanted, renamed, ByteString.encodeUtf8(Json.write(all)));
  }

  /** A schema that is enforced comes before a stricter one that would only be shown. */
  private List<DerivedSchema> derive(WantedReply wanted) {
    return wanted.schemas().stream()
        .map(schema -> parse(schema, "a reply schema"))
        .flatMap(schema -> format.replySchema(schema, wanted.besideTools()).stream())
        .sorted(Comparator.comparing(schema -> !schema.strict()))
        .toList();
  }

  private static JsonNode parse(String schema, String what) {
    return Json.tryParse(schema)
        .filter(JsonNode::isObject)
        .orElseThrow(() -> new Fault(Kind.BAD_REQUEST, what + " is not a JSON object"));
  }
}
