package dev.tenon.langchain4j;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.tenon.peers.PeerCalls;
import dev.tenon.peers.Vendor;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The tool calls of one invocation of an AI service, which LangChain4j may run side by side. */
final class Invocation {
  private static final String FRAMEWORK = "LangChain4j";

  /** The other vendors' clients end the run with an exception at an image in a result. */
  private static final Set<Vendor> TAKE_IMAGES =
      Set.of(Vendor.ANTHROPIC, Vendor.GEMINI, Vendor.BEDROCK, Vendor.UNKNOWN);

  private final PeerCalls calls;
  private final ReadWriteLock effects = new ReentrantReadWriteLock(true);

  Invocation(PeerCalls calls) {
    this.calls = calls;
  }

  ToolExecutor executorOf(ToolSpec tool) {
    return new ToolExecutor() {
      @Override
      public String execute(ToolExecutionRequest request, Object memoryId) {
        InvocationContext context = InvocationContext.builder().chatMemoryId(memoryId).build();
        ToolResult result = call(tool, request, context);
        return PeerCalls.textWithout(result.media(), result, FRAMEWORK);
      }

      @Override
      public ToolExecutionResult executeWithContext(
          ToolExecutionRequest request, InvocationContext context) {
        return toPeer(call(tool, request, context), ModelPeer.vendorOf(context.modelProvider()));
      }

      // LangChain4j calls this on its executor for tools, and blocks there for its own tools too.
      @Override
      public CompletableFuture<ToolExecutionResult> executeAsync(
          ToolExecutionRequest request, InvocationContext context) {
        return CompletableFuture.completedFuture(executeWithContext(request, context));
      }
    };
  }

  private ToolResult call(ToolSpec tool, ToolExecutionRequest request, InvocationContext context) {
    ToolContext own = contextOf(context).withCallId(requireNonNullElse(request.id(), ""));
    return inTurn(tool, request.arguments(), own);
  }

  private static ToolExecutionResult toPeer(ToolResult result, Vendor vendor) {
    boolean takesImages = TAKE_IMAGES.contains(vendor) && !result.isError();
    List<Media> shown =
        result.media().stream()
            .filter(file -> takesImages && file.kind() == Media.Kind.IMAGE)
            .toList();
    List<Media> unshown = result.media().stream().filter(file -> !shown.contains(file)).toList();
    String text = PeerCalls.textWithout(unshown, result, FRAMEWORK);
    ToolExecutionResult.Builder peer =
        ToolExecutionResult.builder().isError(result.isError()).result(result.text());
    return shown.isEmpty()
        ? peer.resultText(text).build()
        : peer.resultContents(Messages.contents(text, shown, vendor)).build();
  }

  private ToolResult inTurn(ToolSpec tool, String arguments, ToolContext context) {
    boolean alone = tool.sequential() || tool.requiresApproval();
    if (tool.readOnly() && !alone) {
      return calls.call(tool.name(), arguments, context);
    }
    Lock turn = alone ? effects.writeLock() : effects.readLock();
    turn.lock();
    try {
      return calls.call(tool.name(), arguments, context);
    } finally {
      turn.unlock();
    }
  }

  private static ToolContext contextOf(InvocationContext invocation) {
    InvocationParameters parameters =
        requireNonNullElseGet(invocation.invocationParameters(), InvocationParameters::new);
    ToolContext context =
        PeerCalls.contextOf(parameters.asMap().values())
            .with(InvocationContext.class, invocation)
            .with(InvocationParameters.class, parameters);
    context = PeerCalls.withDefault(context, parameters.getClass(), parameters);
    if (invocation.managedParameters() != null) {
      for (var managed : invocation.managedParameters().entrySet()) {
        context = PeerCalls.withDefault(context, managed.getKey(), managed.getValue());
      }
    }
    return context;
  }
}
