package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.provider.internal.schema.PropertyNames;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renames the parameters that a provider would refuse. Only the wire sees the new names. */
public final class ParameterNames {
  /** Tools as they are sent, and the new names of those that have any, by tool. */
  public record Renamed(List<ToolSpec> tools, Map<String, PropertyNames> names) {
    /** A past call, as the model made it. */
    public ToolCall toSent(ToolCall call) {
      return changed(call, PropertyNames::toSent);
    }

    /** A reply, with calls that the tools can read. */
    public ChatReply toOwn(ChatReply reply) {
      if (names.isEmpty()) {
        return reply;
      }
      List<ToolCall> calls =
          reply.message().toolCalls().stream()
              .map(call -> changed(call, PropertyNames::toOwn))
              .toList();
      return ChatReply.of(reply.message().withToolCalls(calls), reply.usage());
    }

    private ToolCall changed(ToolCall call, BiFunction<PropertyNames, JsonNode, JsonNode> change) {
      PropertyNames own = names.get(call.name());
      return own == null
          ? call
          : Json.tryParse(call.arguments())
              .map(input -> Json.write(change.apply(own, input)))
              .map(arguments -> ToolCall.of(call.id(), call.name(), arguments))
              .orElse(call);
    }
  }

  private record Wanted(List<ToolSpec> tools, Pattern legal) {}

  private final Map<Wanted, Renamed> known = new ConcurrentHashMap<>();

  /** The same tools give the same result. With no pattern, every name is legal. */
  public Renamed of(List<ToolSpec> tools, @Nullable Pattern legal) {
    return legal == null
        ? new Renamed(tools, Map.of())
        : Derivations.kept(known, new Wanted(tools, legal), ParameterNames::rename);
  }

  private static Renamed rename(Wanted wanted) {
    Map<String, PropertyNames> names = new HashMap<>();
    List<ToolSpec> sent = new ArrayList<>();
    for (ToolSpec tool : wanted.tools()) {
      PropertyNames own =
          Json.tryParse(tool.inputSchema())
              .flatMap(schema -> PropertyNames.of(schema, wanted.legal()))
              .orElse(null);
      if (own == null) {
        sent.add(tool);
      } else {
        names.put(tool.name(), own);
        sent.add(tool.toBuilder().inputSchema(Json.write(own.schema())).build());
      }
    }
    return new Renamed(List.copyOf(sent), names);
  }
}
