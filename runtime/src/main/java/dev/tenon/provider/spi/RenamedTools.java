package dev.tenon.provider.spi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tools without the parameters' names that a provider would refuse. Only the wire sees them. */
public final class RenamedTools {
  /** The names that Anthropic takes. */
  public static final Pattern PLAIN = Pattern.compile("[\\w.-]{1,64}");

  /** The names that Gemini takes. */
  public static final Pattern IDENTIFIERS = Pattern.compile("[a-zA-Z_]\\w{0,63}");

  private final List<ToolSpec> sent = new ArrayList<>();
  private final Map<String, PropertyNames> namesByTool = new HashMap<>();

  /** The same tools get the same names. With no pattern, every name is legal. */
  public RenamedTools(List<ToolSpec> tools, @Nullable Pattern legal) {
    for (ToolSpec tool : tools) {
      PropertyNames names = legal == null ? null : PropertyNames.of(tool.inputSchema(), legal);
      if (names == null) {
        sent.add(tool);
      } else {
        namesByTool.put(tool.name(), names);
        sent.add(tool.toBuilder().inputSchema(names.sentSchema()).build());
      }
    }
  }

  /** The tools as they are sent. */
  public List<ToolSpec> specs() {
    return sent;
  }

  /** Whether the other is known to change calls just as this does. */
  public boolean isLike(RenamedTools other) {
    return namesByTool.equals(other.namesByTool);
  }

  /** A reply, with calls that the tools can read. */
  public Message toOwn(Message reply) {
    return namesByTool.isEmpty()
        ? reply
        : reply.withToolCalls(
            reply.toolCalls().stream().map(call -> changed(call, PropertyNames::toOwn)).toList());
  }

  /** A past call, as the model made it. */
  ToolCall toSent(ToolCall call) {
    return namesByTool.isEmpty() ? call : changed(call, PropertyNames::toSent);
  }

  private ToolCall changed(ToolCall call, BiFunction<PropertyNames, JsonNode, JsonNode> change) {
    return Optional.ofNullable(namesByTool.get(call.name()))
        .flatMap(names -> Json.tryParse(call.arguments()).map(input -> change.apply(names, input)))
        .map(input -> ToolCall.of(call.id(), call.name(), Json.write(input)))
        .orElse(call);
  }
}
