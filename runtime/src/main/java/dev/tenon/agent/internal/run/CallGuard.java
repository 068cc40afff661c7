package dev.tenon.agent.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.Verdict.Kind;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Checks the tool calls of one run, each before its step starts. */
final class CallGuard {
  private final Scope scope;
  private final Toolset tools;
  private final Guard guard;
  private final boolean isOff;
  private final Map<String, ToolResult> refusals = new ConcurrentHashMap<>();
  private int roundsSentBack;
  private boolean sentBackInRound;

  CallGuard(CallSetup setup) {
    this.scope = setup.scope();
    this.tools = setup.tools();
    this.guard = new Guard(scope, setup.context());
    this.isOff = scope.hooks().guardrails().calls().isEmpty();
  }

  void beginRound() {
    roundsSentBack = sentBackInRound ? roundsSentBack + 1 : 0;
    sentBackInRound = false;
  }

  /** The call to make in place of the loop's. Only the loop's thread asks. */
  ToolCall screen(String path, ToolCall call) {
    if (isOff || tools.spec(call.name()).isEmpty()) {
      return call;
    }
    ToolResult read = read(call);
    if (read.isError()) {
      refusals.put(path, read);
      return call;
    }
    JsonNode question = questionOn(call, read);
    // The agent may have got its guardrails after the step began. What is done is done.
    boolean late = scope.replay().calls().hasBegun(path) && !guard.hasAsked(path, question);
    if (late && !scope.replay().steps().retrace(path).isEmpty()) {
      return call;
    }
    Verdict verdict = guard.obey(nameOf(call), guard.ask(path, question));
    if (verdict.kind() == Kind.SEND_BACK) {
      sentBackInRound = true;
      if (roundsSentBack >= scope.agent().spec().replyAttempts()) {
        throw guard.block(nameOf(call), "The model's calls keep being sent back.");
      }
      refusals.put(path, refusal(Failure.DENIED, call, verdict));
    } else if (verdict.kind() == Kind.REWRITE) {
      ToolCall rewritten = ToolCall.of(call.id(), call.name(), verdict.text());
      if (read(rewritten).isError()) {
        throw guard.block(nameOf(call), "A guardrail wrote arguments that the tool does not take.");
      }
      // A person may have been asked about the call before its agent had this guardrail.
      if (rewritten.equals(call) || !scope.replay().calls().beganAs(path, call)) {
        return rewritten;
      }
      refusals.put(path, refusal(Failure.DENIED, call, verdict));
    }
    return call;
  }

  /** The result to give in the tool's place. An edit that does not pass goes back to its author. */
  Optional<ToolResult> refusal(String path, ToolCall call, boolean edited) {
    if (isOff || !edited) {
      return Optional.ofNullable(refusals.get(path));
    }
    ToolResult read = read(call);
    if (read.isError()) {
      return Optional.of(read);
    }
    // An approval is of exact arguments, so a rewrite is only proposed.
    return Optional.of(guard.obey(nameOf(call), guard.ask(path, questionOn(call, read))))
        .filter(verdict -> verdict.kind() != Kind.ALLOW)
        .map(verdict -> refusal(Failure.BAD_ARGUMENTS, call, verdict));
  }

  /** Tools read loosely written arguments, and no spelling may get past a guardrail. */
  private ToolResult read(ToolCall call) {
    String schema = tools.spec(call.name()).orElseThrow().inputSchema();
    ToolSpec bare = ToolSpec.builder(call.name()).inputSchema(schema).build();
    return Toolset.of(bare, (arguments, unused) -> ToolResult.ofJson(arguments))
        .call(call.name(), call.arguments());
  }

  private static JsonNode questionOn(ToolCall call, ToolResult read) {
    return Guard.question("call", read.json()).put("tool", call.name()).put("id", call.id());
  }

  private static ToolResult refusal(Failure failure, ToolCall call, Verdict verdict) {
    String lead = verdict.kind() == Kind.REWRITE ? "A guardrail asks for these arguments: " : "";
    return ToolResult.error(failure, call.name() + " did not run. " + lead + verdict.text());
  }

  private static String nameOf(ToolCall call) {
    return "the call of " + call.name();
  }
}
