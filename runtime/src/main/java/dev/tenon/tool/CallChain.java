package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Edit;
import java.util.ArrayList;
import java.util.List;

/**
 * One call on its way to a tool: through the user's interceptors and Tenon's own, to the method.
 *
 * @param run the supervisor that the call began with, whatever becomes of its context
 * @param next the place in the list of the interceptor that comes next
 */
record CallChain(
    BoundTool tool,
    CallSupervisor run,
    List<ToolInterceptor> interceptors,
    int next,
    String arguments,
    ToolContext context)
    implements ToolInterceptor.Chain {

  static ToolResult call(BoundTool tool, String arguments, ToolContext context) {
    CallSupervisor run = context.supervisor();
    boolean runRestartsIt = run.awaitsItsCall();
    ToolResult result =
        new CallChain(tool, run, assemble(tool, run), 0, arguments, context).proceed();
    return !runRestartsIt && result.cause().orElse(null) instanceof Edit edit
        ? call(tool, edit.arguments(), context.withApproval(tool.spec().name(), edit.arguments()))
        : result;
  }

  /**
   * All that a call passes, the outermost first. What it does not need is left out, and a call that
   * needs nothing does not come here: see {@code BoundTool.needsChain}.
   */
  private static List<ToolInterceptor> assemble(BoundTool tool, CallSupervisor run) {
    ToolSpec spec = tool.spec();
    boolean supervised = !run.equals(CallSupervisor.NONE);
    List<ToolInterceptor> all = new ArrayList<>();
    if (supervised) {
      all.add(run::retry);
    }
    all.addAll(tool.interceptors());
    if (spec.requiresApproval()) {
      all.add(chain -> requireApproval(tool, chain));
    }
    if (spec.sequential()) {
      all.add(chain -> awaitTurn(tool, chain)); // Outside the timeouts, so the wait does not count.
    }
    if (supervised) {
      all.add(run::time);
    }
    if (spec.timeout().isPresent()) {
      all.add(new TimeoutInterceptor(spec.timeout().get()));
    }
    if (spec.sequential()) {
      all.add(CallChain::keepTurn); // Inside them, since a late method is still running.
    }
    return all;
  }

  @Override
  public ToolSpec spec() {
    return tool.spec();
  }

  @Override
  public ToolResult proceed(String arguments, ToolContext context) {
    ToolResult result;
    try {
      if (next == interceptors.size()) {
        result = tool.run(arguments, context);
      } else {
        CallChain rest = new CallChain(tool, run, interceptors, next + 1, arguments, context);
        result =
            requireNonNull(interceptors.get(next).intercept(rest), "an interceptor returned null");
      }
    } catch (Throwable thrown) {
      result = tool.failure(thrown);
    }
    return tool.withLostReplyAsTimeout(result);
  }

  @Override
  public ToolResult proceedIfApproved() {
    BoundTool guarded = tool.with(spec().toBuilder().requiresApproval(true).build());
    return new CallChain(guarded, run, assemble(guarded, run), next, arguments, context).proceed();
  }

  @Override
  public ToolResult approveEdited(String other, String by) {
    Edit edit = new Edit(other, by);
    tool.check(edit.arguments(), context)
        .filter(error -> error.failure().orElse(null) == ToolResult.Failure.BAD_ARGUMENTS)
        .ifPresent(
            error -> {
              throw new IllegalArgumentException(error.text());
            });
    String text = spec().name() + " did not run with these arguments: " + by + " changed them.";
    return edit.changes(arguments)
        ? ToolResult.error(ToolResult.Failure.REFUSED, text, edit)
        : proceed(arguments, context.withApproval(spec().name(), arguments));
  }

  private static ToolResult requireApproval(BoundTool tool, ToolInterceptor.Chain chain) {
    ToolCall call = ToolCall.of(tool.spec().name(), chain.arguments());
    ToolContext context = chain.context();
    if (context.approves(call.name(), call.arguments())) {
      return chain.proceed();
    }
    context.supervisor().lacksApproval();
    String text =
        call.name()
            + " did not run: it needs approval of these arguments."
            + whyUntrusted(tool.spec());
    return tool.check(call.arguments(), context).orElse(ToolResult.awaitingApproval(text, call));
  }

  private static String whyUntrusted(ToolSpec spec) {
    return spec.influences().isEmpty()
        ? ""
        : " " + Influence.describe(spec.influences()) + " " + Influence.waysOut(spec.readOnly());
  }

  private static ToolResult awaitTurn(BoundTool tool, ToolInterceptor.Chain chain) {
    try (Turn turn = Turn.take(tool.method().owner(), tool.spec(), chain.context())) {
      return chain.proceed(chain.arguments(), chain.context().with(Turn.class, turn));
    } catch (Turn.Missed missed) {
      return missed.toResult(tool.spec());
    }
  }

  private static ToolResult keepTurn(ToolInterceptor.Chain chain) throws Exception {
    return chain.context().find(Turn.class).orElseThrow().during(chain::proceed);
  }
}
