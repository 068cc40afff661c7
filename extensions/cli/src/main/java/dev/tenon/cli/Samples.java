package dev.tenon.cli;

import dev.tenon.workflow.FunctionType;
import java.nio.file.Path;
import java.util.List;

/**
 * The tools of the samples. They have a class loader of their own, so a user's copy of one wins.
 */
final class Samples {
  private static final String FOLDER_VARIABLE = "TENON_SAMPLES";

  private Samples() {}

  /** Loads the jars in the folder that the launcher names. */
  static ToolClasses load(Terminal terminal) {
    String folder = terminal.variable(FOLDER_VARIABLE);
    List<Path> jars = folder == null ? List.of() : ToolPaths.filesIn(Path.of(folder), ".jar");
    ClassLoader loader = ToolPaths.loaderOf(jars);
    ToolClasses samples = new ToolClasses(terminal);
    samples.addFunctionTypes(loader, type -> true);
    // A jar with function types offers its tools through them, to workflow files alone.
    String service = "META-INF/services/" + FunctionType.class.getName();
    samples.addToolsets(
        loader, jars.stream().filter(jar -> !ToolPaths.entriesOf(jar).contains(service)).toList());
    return samples;
  }
}
