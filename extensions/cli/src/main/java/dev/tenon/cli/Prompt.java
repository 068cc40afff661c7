package dev.tenon.cli;

import dev.tenon.agent.Task;
import dev.tenon.tool.Media;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A conversation in which each line of standard input is a turn. */
record Prompt(Terminal terminal, Runner runner) {
  private static final Set<String> FAREWELLS = Set.of("exit", "quit", "/exit", "/quit");

  /**
   * Goes on until the input ends. A turn that fails does not end it, but shows in the exit status.
   */
  int converse(List<Media> attached) throws IOException {
    if (terminal.isInteractive()) {
      terminal.err().println("Ask something. To leave, type exit or press Ctrl-D.");
    }
    int status = Exit.DONE;
    boolean heardAny = false;
    List<Media> files = attached;
    for (String line = nextLine(); line != null; line = nextLine()) {
      if (FAREWELLS.contains(line)) {
        return status;
      }
      if (!line.isEmpty()) {
        heardAny = true;
        int ended = runner.run(Task.of(line).withMedia(files).withConversation("prompt")).print("");
        files = ended == Exit.DONE ? List.of() : files; // Only an answered turn is remembered.
        status = Math.max(status, ended);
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
    return terminal.readLine();
  }
}
