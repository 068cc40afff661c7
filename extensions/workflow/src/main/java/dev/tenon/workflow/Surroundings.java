package dev.tenon.workflow;

import dev.tenon.internal.CacheFolder;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  Path cacheFolder() {
    Map<String, String> variables = new HashMap<>();
    for (String name : List.of("TENON_CACHE", "XDG_CACHE_HOME")) {
      variable(name).ifPresent(value -> variables.put(name, value));
    }
    return CacheFolder.of(variables);
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.apply(name)).filter(value -> !value.isBlank());
  }
}
