package dev.tenon.cli;

import dev.tenon.agent.Task;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Media;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Media that comes from the command line, or is told of there. */
final class Attachments {
  private Attachments() {}

  /** Reads the files, and holds them to a task's limit before anything is loaded. */
  static List<Media> read(List<Path> given, Terminal terminal) {
    Task holder = Task.of("");
    for (Path file : given) {
      if (Files.isDirectory(terminal.resolve(file))) {
        throw new UsageException("--attach: " + file + " is a folder. Name each file.");
      }
      try {
        holder = holder.withMedia(Media.of(terminal.resolve(file)));
      } catch (IllegalArgumentException | UncheckedIOException e) {
        throw new UsageException("--attach: " + Texts.messageOf(e), e);
      }
    }
    return holder.media();
  }

  /** Standard output has only the references, so that it stays text. */
  static void describe(List<Media> files, Terminal terminal) {
    for (Media file : terminal.shows(Terminal.Level.INFO) ? files : List.<Media>of()) {
      String name = Texts.speltOut(file.name().orElse(file.id()));
      terminal
          .err()
          .println("media: " + name + " (" + file.mediaType() + ", " + file.size() + " bytes)");
    }
  }
}
