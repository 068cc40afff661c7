package dev.tenon.cli;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs this command again in another folder. A JVM cannot change its own, and a tool's relative
 * paths must mean the files that they meant when its call was asked for.
 */
final class Relaunch {
  private static final String ORIGIN = "tenon.origin";

  private Relaunch() {}

  /** The folder that the user typed the command in, if this process was started from another. */
  static Optional<Path> origin() {
    return Optional.ofNullable(System.getProperty(ORIGIN)).map(Path::of);
  }

  /** Gives the exit status. */
  static int in(Path folder, Terminal terminal, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-D" + ORIGIN + "=" + terminal.folder());
    command.add("-cp");
    command.add(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(File.pathSeparator)));
    command.add(Main.class.getName());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile()).inheritIO();
    // Their options are among the input arguments already.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process child = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(child::destroy));
    return child.waitFor();
  }
}
