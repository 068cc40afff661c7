package dev.tenon.workflow;

import dev.tenon.tool.Toolset;
import java.util.Set;

/**
 * Makes functions or function groups from the options in a file. The command line finds
 * implementations in the jars of {@code --tools} through {@link java.util.ServiceLoader}.
 */
public interface FunctionType {
  /** The values of {@code _type} that it serves. */
  Set<String> names();

  /**
   * Makes the tools: exactly one for a function, which is then given the function's name. This also
   * runs when a file is validated, so it should need no key and no network.
   *
   * @throws IllegalArgumentException to refuse the options. The message gets the file and line.
   */
  Toolset create(FunctionOptions options);
}
