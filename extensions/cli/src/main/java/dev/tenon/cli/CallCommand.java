package dev.tenon.cli;

import dev.tenon.internal.Credentials;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.TextFiles;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Calls one tool, with no model. */
@Command(name = "call", description = "Call one tool, and print its result.", sortOptions = false)
final class CallCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "TOOL", description = "The tool's name.")
  String tool = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "ARGUMENTS",
      description = "A JSON object, or - to read it from standard input.")
  String arguments = "{}";

  @Option(names = "--approve", description = "Approve this call of a tool that needs approval.")
  boolean approve;

  @Option(names = "--json", description = "Print the result as JSON, a string in quotes.")
  boolean json;

  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Override
  public Integer call() throws IOException {
    Terminal terminal = options.terminal();
    String given = arguments.equals("-") ? piped(terminal) : arguments;
    Toolset tools = ToolChoice.holding(tool, options);
    ToolContext context =
        approve ? ToolContext.empty().withApproval(tool, given) : ToolContext.empty();
    ToolResult result =
        tools.call(tool, given, new Interview(terminal, /* runCanWait= */ false).addTo(context));
    if (result.awaitedApproval().isPresent()) {
      terminal.error(tool + " needs approval, and did not run. Add --approve.");
      return Exit.NEEDS_APPROVAL;
    }
    if (!result.isError()) {
      terminal.result(json ? result.json() : result.text());
      Attachments.describe(result.media(), terminal);
      return Exit.DONE;
    }
    terminal.error(result.text());
    if (terminal.shows(Terminal.Level.DEBUG)) {
      result.cause().ifPresent(cause -> Credentials.masked(cause).printStackTrace(terminal.err()));
    }
    ToolResult.Failure failure = result.failure().orElseThrow();
    boolean misused =
        failure == ToolResult.Failure.UNKNOWN_TOOL || failure == ToolResult.Failure.BAD_ARGUMENTS;
    return misused ? Exit.WRONG_USAGE : Exit.FAILED;
  }

  private static String piped(Terminal terminal) throws IOException {
    try {
      return TextFiles.read(terminal.in(), "Standard input", RunCommand.MAX_INPUT_BYTES);
    } catch (IllegalArgumentException e) {
      throw new UsageException(Texts.messageOf(e), e);
    }
  }
}
