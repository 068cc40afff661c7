package dev.tenon.agent;

import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the engine, once. */
final class EngineLoader {
  // Not the thread's class loader, which in a container may not see Tenon.
  private static final Optional<Engine> FOUND =
      ServiceLoader.load(Engine.class, Engine.class.getClassLoader()).findFirst();

  private EngineLoader() {}

  static Engine engine() {
    if (FOUND.isEmpty()) {
      throw new IllegalStateException(
          "The file META-INF/services/dev.tenon.agent.Engine of tenon-runtime is missing."
              + " A build that merges jars must keep their META-INF/services.");
    }
    return FOUND.get();
  }
}
