package dev.tenon.provider.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.Offer.GivenUp;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.schema.DerivedSchema;
import dev.tenon.tool.ToolSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Derives a request's schemas once, so that they cost nothing on later turns and are the same
 * bytes, and remembers which of them the server refused.
 */
final class Derivations {
  private static final int MOST_KEPT = 256;

  private record Wanted(List<String> replySchemas, boolean besideTools) {
    Wanted(ChatRequest request) {
      this(request.replySchemas(), !request.tools().isEmpty());
    }
  }

  private final WireFormat format;
  private final Settings settings;
  private final Map<List<ToolSpec>, SerializedString> tools = new ConcurrentHashMap<>();
  private final Map<Wanted, List<DerivedSchema>> replySchemas = new ConcurrentHashMap<>();

  Derivations(WireFormat format, Settings settings) {
    this.format = format;
    this.settings = settings;
  }

  Offer offerFor(ChatRequest request) {
    boolean constrained =
        !request.replySchemas().isEmpty() && !settings.lacking().contains(Feature.REPLY_SCHEMAS);
    return new Offer(
        request.tools().isEmpty()
            ? null
            : kept(tools, request.tools(), specs -> write(specs, settings.strictTools())),
        constrained ? kept(replySchemas, new Wanted(request), this::derive) : List.of(),
        GivenUp.NOTHING);
  }

  /** The next reply schema, then none, then no strict tools. Empty when nothing is left to drop. */
  Optional<Offer> lessThan(Offer refused, ChatRequest request) {
    List<DerivedSchema> schemas = refused.replySchemas();
    if (!schemas.isEmpty()) {
      return Optional.of(
          new Offer(refused.tools(), schemas.subList(1, schemas.size()), GivenUp.REPLY_SCHEMA));
    }
    if (refused.tools() == null) {
      return Optional.empty();
    }
    SerializedString loose = write(request.tools(), tool -> false);
    return loose.equals(refused.tools())
        ? Optional.empty()
        : Optional.of(new Offer(loose, schemas, GivenUp.STRICT_TOOLS));
  }

  /** Keeps only the step that helped: what was dropped before it may have been innocent. */
  void accepted(ChatRequest request, Offer offer) {
    if (offer.givenUp() == GivenUp.REPLY_SCHEMA) {
      replySchemas.put(new Wanted(request), offer.replySchemas());
    } else if (offer.givenUp() == GivenUp.STRICT_TOOLS) {
      tools.put(request.tools(), requireNonNull(offer.tools()));
    }
  }

  private SerializedString write(List<ToolSpec> specs, Predicate<ToolSpec> mayBeStrict) {
    for (ToolSpec spec : specs) {
      parse(spec.inputSchema(), "the schema of the tool " + spec.name());
    }
    ArrayNode all = format.tools(specs, mayBeStrict);
    settings.bodyFields().path("tools").forEach(all::add);
    return new SerializedString(Unicode.wellFormed(Json.write(all)));
  }

  /** A schema that is enforced comes before a stricter one that would only be shown. */
  private List<DerivedSchema> derive(Wanted wanted) {
    return wanted.replySchemas().stream()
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

  static <K, V> V kept(Map<K, V> known, K key, Function<K, V> derive) {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
    return known.computeIfAbsent(key, derive);
  }
}
