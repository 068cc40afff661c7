package dev.tenon.internal;

import java.nio.file.Path;
import java.util.Map;

/** Where Tenon keeps the files that it could make or fetch again. */
public final class CacheFolder {
  private CacheFolder() {}

  public static Path ofThisProcess() {
    return of(System.getenv());
  }

  public static Path of(Map<String, String> environment) {
    String own = environment.getOrDefault("TENON_CACHE", "");
    String shared = environment.getOrDefault("XDG_CACHE_HOME", "");
    if (!own.isBlank()) {
      return Path.of(own);
    }
    return shared.isBlank()
        ? Path.of(System.getProperty("user.home"), ".cache", "tenon")
        : Path.of(shared, "tenon");
  }
}
