package dev.tenon.cli;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.workflow.internal.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A conversation in which each line of standard input is a turn. */
record Prompt(Terminal terminal, Agent agent) {
  private static final Set<String> FAREWELLS = Set.of("exit", "quit", "/exit", "/quit");

  /**
   * Goes on until the input ends. A turn that fails does not end it, but shows in the exit status.
   */
  int converse() throws IOException {
    if (terminal.isInteractive()) {
      terminal.err().println("Ask something. To leave, type exit or press Ctrl-D.");
    }
    int status = Exit.DONE;
    boolean heardAny = false;
    for (String line = nextLine(); line != null; line = nextLine()) {
      if (FAREWELLS.contains(line)) {
        return status;
      }
      if (!line.isEmpty()) {
        heardAny = true;
        status =
            Math.max(
                status,
                Outcomes.print(agent.run(Task.of(line).withConversation("prompt")), "", terminal));
      }
    }
    if (terminal.isInteractive()) {
      terminal.err().println();
    } else if (!heardAny) {
      throw new UsageException(
          "There is no input. Give --input or --input_file, or lines on standard input.");
    }
    return status;
  }

  private @Nullable String nextLine() throws IOException {
    if (terminal.isInteractive()) {
      terminal.err().print("> ");
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next;
    while ((next = terminal.in().read()) >= 0 && next != '\n') {
      if (next == 0 || line.size() >= RunCommand.MAX_INPUT_BYTES) {
        throw new UsageException(
            "Standard input must be lines of UTF-8, of up to 16 MiB each. For UTF-16, use --input_file.");
      }
      line.write(next);
    }
    return next < 0 && line.size() == 0 ? null : TextFiles.decode(line.toByteArray()).strip();
  }
}
