package dev.tenon.tool;

/** Stands around tool calls, and may change, answer or refuse them. */
@FunctionalInterface
public interface ToolInterceptor {
  /** Gives the result of a call, usually by way of {@link Chain#proceed}. */
  ToolResult intercept(Chain chain) throws Exception;

  /** One call on its way to a tool. Tenon implements this, and may add methods. */
  interface Chain {
    /** The tool that was called. */
    ToolSpec spec();

    /** The arguments as they stand. They have not been checked yet. */
    String arguments();

    /** The context as it stands. */
    ToolContext context();

    /** Goes on with the call unchanged. */
    default ToolResult proceed() {
      return proceed(arguments(), context());
    }

    /** Goes on with other arguments or another context. Checks and approval apply to these. */
    ToolResult proceed(String arguments, ToolContext context);

    /** Goes on as if the tool required approval, so a call that has none is held or refused. */
    ToolResult proceedIfApproved();

    /**
     * The result to return when a person approves the call with this JSON object in place of its
     * arguments. The call then starts anew, with its approval, at the outermost interceptor.
     *
     * @throws IllegalArgumentException if the tool's reader refuses the arguments
     */
    ToolResult approveEdited(String arguments, String by);
  }
}
