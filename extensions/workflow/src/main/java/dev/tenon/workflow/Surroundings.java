package dev.tenon.workflow;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a workflow takes from its caller.
 *
 * @param verbose whether to show steps, or null to do as each agent's options say
 * @param needsKeys whether it is about to run, so that a missing API key matters
 */
record Surroundings(
    Function<String, @Nullable String> environment,
    @Nullable Path file,
    PrintStream log,
    @Nullable Boolean verbose,
    boolean needsKeys,
    Connections connections) {

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.apply(name)).filter(value -> !value.isBlank());
  }
}
