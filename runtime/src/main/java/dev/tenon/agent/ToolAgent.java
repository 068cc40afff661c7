package dev.tenon.agent;

import dev.tenon.agent.AgentSpec.Limits;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The loop of a tool that stands in for an agent.
 *
 * @param arguments makes them from the agent's input
 */
record ToolAgent(String tool, UnaryOperator<String> arguments) implements Loop {

  /** The tool's one string parameter takes the input. */
  static Agent of(Toolset tools, String name) {
    String parameter = parameterOf(specOf(tools, name));
    return of(tools, name, input -> Json.write(Json.object().put(parameter, input)));
  }

  static Agent of(Toolset tools, String name, UnaryOperator<String> arguments) {
    ToolSpec spec = specOf(tools, name);
    AgentTools only = AgentTools.plain(tools.filter(other -> other.name().equals(name)));
    return new Agent(
        new AgentSpec(
            spec,
            new ToolAgent(name, arguments),
            null,
            "",
            Limits.UNSET,
            only,
            List.of(),
            ConversationStore.inMemory(),
            0,
            1,
            List.of()),
        Hooks.of(List.of(), Carriers.of(spec).distinct().toList()));
  }

  @Override
  public String answer(Run run) {
    ToolCall call = ToolCall.of(tool, arguments.apply(run.input()));
    ToolResult result = run.await(run.startCall(call)).result();
    if (result.isError()) {
      throw run.fail(Outcome.Status.TOOL_FAILED, result.text(), result.cause().orElse(null));
    }
    return result.text();
  }

  private static ToolSpec specOf(Toolset tools, String name) {
    List<String> names = tools.specs().stream().map(ToolSpec::name).toList();
    return tools
        .spec(name)
        .orElseThrow(() -> new IllegalArgumentException(Names.unknown("tool", name, names)));
  }

  private static String parameterOf(ToolSpec spec) {
    Schema input = Schema.parse(spec.inputSchema());
    List<String> required = input.required();
    if (required.size() == 1
        && input.property(required.get(0)).filter(Schema::isFreeText).isPresent()) {
      return required.get(0);
    }
    throw new IllegalArgumentException(
        spec.name()
            + " cannot be given a request as it is: it needs exactly one required parameter, a"
            + " string, but requires "
            + (required.isEmpty() ? "none" : input.signature(required))
            + ". Give it to a ReAct or ReWOO agent, and use that agent here.");
  }
}
