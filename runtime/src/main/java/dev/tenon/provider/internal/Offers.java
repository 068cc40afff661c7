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
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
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
  record Tools(List<?> key, RenamedTools renamed, @Nullable ByteString json) {}

  private final WireFormat format;

  // The keys are lists, since the first hash of a record takes a cold JVM 30 ms.
  private final Cache<List<?>, Tools> tools = new Cache<>();
  private final Cache<List<?>, List<DerivedSchema>> replySchemas = new Cache<>();

  Offers(WireFormat format) {
    this.format = format;
  }

  /** The most that the server has not refused. */
  Offer best(ChatRequest request, @Nullable Pattern legalNames) {
    boolean constrained =
        !request.replySchemas().isEmpty()
            && !format.settings.lacking().contains(Feature.REPLY_SCHEMAS);
    List<?> key = Arrays.asList(request.tools(), legalNames);
    return new Offer(
        tools.get(key, () -> write(key, request.tools(), legalNames)),
        constrained ? replySchemas.get(replyKey(request), () -> derive(request)) : List.of(),
        () -> {});
  }

  /** The next reply schema, then none, then no strict tools. Empty when nothing is left to drop. */
  Optional<Offer> lessThan(Offer refused, ChatRequest request) {
    if (!refused.replySchemas().isEmpty()) {
      List<DerivedSchema> rest = refused.replySchemas().stream().skip(1).toList();
      return Optional.of(
          new Offer(refused.tools(), rest, () -> replySchemas.put(replyKey(request), rest)));
    }
    Tools sent = refused.tools();
    Tools loose = new Tools(sent.key(), sent.renamed(), encode(sent.renamed(), tool -> false));
    return loose.equals(sent)
        ? Optional.empty()
        : Optional.of(new Offer(loose, List.of(), () -> tools.put(loose.key(), loose)));
  }

  private static List<?> replyKey(ChatRequest request) {
    return List.of(request.replySchemas(), request.tools().isEmpty());
  }

  private Tools write(List<?> key, List<ToolSpec> specs, @Nullable Pattern legalNames) {
    for (ToolSpec spec : specs) {
      parse(spec.inputSchema(), "the schema of the tool " + spec.name());
    }
    RenamedTools renamed = new RenamedTools(specs, legalNames);
    return new Tools(key, renamed, encode(renamed, format.settings.strictTools()));
  }

  private @Nullable ByteString encode(RenamedTools renamed, Predicate<ToolSpec> mayBeStrict) {
    if (renamed.specs().isEmpty()) {
      return null;
    }
    ArrayNode all = format.tools(renamed.specs(), mayBeStrict);
    format.settings.bodyFields().path("tools").forEach(all::add);
    return ByteString.encodeUtf8(Json.write(all));
  }

  /** A schema that is enforced comes before a stricter one that would only be shown. */
  private List<DerivedSchema> derive(ChatRequest request) {
    return request.replySchemas().stream()
        .map(schema -> parse(schema, "a reply schema"))
        .flatMap(schema -> format.replySchema(schema, !request.tools().isEmpty()).stream())
        .sorted(Comparator.comparing(schema -> !schema.strict()))
        .toList();
  }

  private static JsonNode parse(String schema, String what) {
    return Json.tryParse(schema)
        .filter(JsonNode::isObject)
        .orElseThrow(() -> new Fault(Kind.BAD_REQUEST, what + " is not a JSON object"));
  }
}
