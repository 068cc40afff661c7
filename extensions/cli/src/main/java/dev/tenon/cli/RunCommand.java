package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Task;
import dev.tenon.internal.Labels;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.Media;
import dev.tenon.workflow.internal.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a workflow on inputs, or as a conversation. */
@Command(name = "run", description = "Run an agent, and print its answer.", sortOptions = false)
final class RunCommand implements Callable<Integer> {
  static final int MAX_INPUT_BYTES = 16 << 20;
  private static final int MOST_AT_ONCE = 8;

  @Option(
      names = "--input",
      paramLabel = "TEXT",
      description =
          "What to ask. If repeated, each is a run of its own. With no input, converse at the prompt.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = {"--input_file", "--input-file"},
      paramLabel = "FILE",
      description = "A text file that is one input, or - for standard input.")
  @Nullable Path inputFile;

  @Option(
      names = "--attach",
      paramLabel = "FILE",
      description = "An image, PDF or audio file to go with the input. It can be repeated.")
  List<Path> attached = new ArrayList<>();

  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Option(
      names = {"--conversation_id", "--conversation-id"},
      paramLabel = "ID",
      description = "Make repeated inputs the turns of one conversation.")
  @Nullable String conversation;

  @Option(
      names = "--journal",
      paramLabel = "FILE",
      description = "Write the run to a new file, from which it can be resumed and traced.")
  @Nullable Path journal;

  @Option(
      names = {"--approval_timeout", "--approval-timeout"},
      paramLabel = "TIME",
      converter = Durations.class,
      description = "After this, such as 30m or 7d, a call that waits for approval is denied.")
  @Nullable Duration approvalTimeout;

  @Option(
      names = {"--user_id", "--user-id"},
      hidden = true)
  @Nullable String user;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> asked = inputs();
    List<Media> files = Attachments.read(attached, options.terminal());
    if (user != null) {
      options.terminal().warn("--user_id is ignored, since nothing is kept for each user.");
    }
    if (journal != null) {
      checkJournal(journal, asked);
    }
    if (options.terminal().isInteractive() && asked.size() <= 1) {
      options.terminal().live().turnOn();
    }
    Runner runner = new Runner(options, options.load(), journal, approvalTimeout);
    if (asked.isEmpty()) {
      return new Prompt(options.terminal(), runner).converse(files);
    }
    boolean turns = conversation != null && !conversation.isBlank();
    ExecutorService pool = Executors.newFixedThreadPool(turns ? 1 : MOST_AT_ONCE);
    try {
      List<Future<Runner.Report>> runs = new ArrayList<>();
      for (int i = 0; i < asked.size(); i++) {
        Task named =
            Task.of(asked.get(i))
                .withMedia(turns && i > 0 ? List.of() : files)
                .withLabel(Labels.LOGGED_AS, nameOf(i, asked.size()));
        Task task = turns ? named.withConversation(requireNonNull(conversation)) : named;
        runs.add(pool.submit(() -> runner.run(task)));
      }
      return print(runs);
    } finally {
      pool.shutdownNow();
    }
  }

  private int print(List<Future<Runner.Report>> runs) throws InterruptedException {
    Terminal terminal = options.terminal();
    int status = Exit.DONE;
    for (int i = 0; i < runs.size(); i++) {
      String label = runs.size() == 1 ? "" : nameOf(i, runs.size()) + ": ";
      try {
        status = Math.max(status, runs.get(i).get().print(label));
      } catch (ExecutionException e) {
        Throwable cause = e.getCause();
        terminal.error(label + (cause instanceof JournalException ? cause.getMessage() : cause));
        status = Math.max(status, Exit.FAILED);
      }
    }
    return status;
  }

  private static String nameOf(int index, int inputs) {
    return inputs == 1 ? "" : "input " + (index + 1);
  }

  private void checkJournal(Path file, List<String> asked) throws IOException {
    if (asked.size() != 1) {
      throw new UsageException("A journal holds one run, so --journal needs exactly one input.");
    }
    Path path = options.terminal().resolve(file).toAbsolutePath();
    if (Files.exists(path) && (!Files.isRegularFile(path) || Files.size(path) > 0)) {
      throw new UsageException(
          file + " exists. Name a new file or, if that is a journal, use \"tenon resume\".");
    }
    if (!Files.isDirectory(requireNonNull(path.getParent()))) {
      throw new UsageException("There is no folder " + path.getParent() + " for the journal.");
    }
  }

  private List<String> inputs() throws IOException {
    if (inputFile != null && !inputs.isEmpty()) {
      throw new UsageException("Give --input or --input_file, not both.");
    }
    List<String> all = inputFile == null ? inputs : List.of(read(inputFile).stripTrailing());
    if (attached.isEmpty() && all.stream().anyMatch(String::isBlank)) {
      throw new UsageException(
          inputFile == null ? "An --input is blank." : inputFile + " is blank.");
    }
    return all;
  }

  private String read(Path file) throws IOException {
    Terminal terminal = options.terminal();
    try {
      return file.toString().equals("-")
          ? TextFiles.read(terminal.in(), "Standard input", MAX_INPUT_BYTES)
          : TextFiles.read(terminal.resolve(file), MAX_INPUT_BYTES);
    } catch (IllegalArgumentException e) {
      throw new UsageException(Texts.messageOf(e), e);
    }
  }
}
