package dev.tenon.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.tenon.internal.Names;
import dev.tenon.peers.PeerCalls;
import dev.tenon.peers.Vendor;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;

/**
 * A toolset as LangChain4j's tools: {@code AiServices.builder(Assistant.class).toolProvider(
 * LangChain4jTools.of(toolset))}. Tenon reads and checks the arguments, and an error goes back to
 * the model. It is immutable.
 *
 * <p>A tool's {@link ToolContext} holds the {@code InvocationContext}, the {@code
 * InvocationParameters}, and each of those parameters under its own types, unless it is of a class
 * of the JDK. A parameter that is itself a {@code ToolContext} is passed on whole.
 */
public final class LangChain4jTools implements ToolProvider {
  private final PeerCalls calls;
  private final Map<Vendor, List<ToolSpecification>> specifications = new ConcurrentHashMap<>();

  private LangChain4jTools(PeerCalls calls) {
    this.calls = calls;
  }

  /** The tools of a toolset. One that requires approval is refused. */
  public static LangChain4jTools of(Toolset tools) {
    return new LangChain4jTools(new PeerCalls(requireNonNull(tools), null));
  }

  /**
   * These tools with someone to ask about a call that requires approval. The approver sees only
   * calls whose arguments are sound, and may block.
   */
  public LangChain4jTools withApprover(BiPredicate<ToolCall, ToolContext> approver) {
    return new LangChain4jTools(new PeerCalls(calls.tools(), requireNonNull(approver)));
  }

  /**
   * Tells the model that there is no such tool, and names the nearest. Pass it to {@code
   * hallucinatedToolNameStrategy}, since LangChain4j otherwise ends the run.
   */
  public ToolExecutionResultMessage unknownTool(ToolExecutionRequest request) {
    List<String> names = calls.tools().specs().stream().map(ToolSpec::name).toList();
    return ToolExecutionResultMessage.builder()
        .id(request.id())
        .toolName(request.name())
        .text(Names.unknown("tool", request.name(), names))
        .isError(true)
        .build();
  }

  @Override
  public ToolProviderResult provideTools(ToolProviderRequest request) {
    ModelProvider provider = request.invocationContext().modelProvider();
    List<ToolSpec> specs = calls.tools().specs();
    List<ToolSpecification> described =
        specifications.computeIfAbsent(
            ModelPeer.vendorOf(provider), vendor -> Schemas.tools(specs, vendor));
    Invocation invocation = new Invocation(calls);
    ToolProviderResult.Builder result = ToolProviderResult.builder();
    for (int i = 0; i < specs.size(); i++) {
      ToolSpec spec = specs.get(i);
      result.add(
          described.get(i),
          invocation.executorOf(spec),
          spec.returnDirect() ? ReturnBehavior.IMMEDIATE : ReturnBehavior.TO_LLM);
    }
    return result.build();
  }
}
