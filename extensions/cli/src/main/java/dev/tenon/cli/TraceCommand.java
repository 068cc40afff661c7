package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.server.TracePage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes the run in a journal as a page. */
@Command(name = "trace", description = "Write the run in a journal as one HTML page.")
final class TraceCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A journal.")
  Path file = Path.of("");

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "The page. The default is the journal's name with .html.")
  @Nullable Path output;

  @Spec @Nullable CommandSpec command;

  @Override
  public Integer call() {
    Terminal terminal = Terminal.of(requireNonNull(command));
    String page = TracePage.of(JournalFiles.read(Journal.file(terminal.resolve(file)), file));
    Path target =
        output == null ? Path.of(file.toString().replaceFirst("\\.jsonl$", "") + ".html") : output;
    try {
      write(page, terminal.resolve(target).toAbsolutePath());
    } catch (IOException e) {
      terminal.error(target + " cannot be written: " + Texts.messageOf(e));
      return Exit.FAILED;
    }
    terminal.result(target.toString());
    return Exit.DONE;
  }

  private static void write(String page, Path target) throws IOException {
    if (Files.exists(target) && !isTrace(target)) {
      throw new UsageException(target + " exists and is not a trace. Name another with --output.");
    }
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new UsageException(folder + " is not a folder that can be written.");
    }
    // A temporary file is its owner's alone, as the journal is.
    Path draft = Files.createTempFile(folder, ".trace", null);
    try {
      Files.move(Files.writeString(draft, page), target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static boolean isTrace(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(60), ISO_8859_1).contains("data-tenon-trace");
    }
  }
}
