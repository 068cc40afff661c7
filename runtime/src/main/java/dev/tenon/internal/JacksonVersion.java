package dev.tenon.internal;

import com.fasterxml.jackson.core.Version;

/** Says in words that an application's own Jackson is too old. */
public final class JacksonVersion {
  private static final int LEAST_MINOR = 19;

  private static boolean allFits;

  private JacksonVersion() {}

  /** For the streaming parser, which is all that a generated tool needs. */
  public static void requireCore() {
    require(com.fasterxml.jackson.core.json.PackageVersion.VERSION);
  }

  /** For trees as well. */
  public static void require() {
    if (!allFits) {
      requireCore();
      require(com.fasterxml.jackson.databind.cfg.PackageVersion.VERSION);
      allFits = true;
    }
  }

  private static void require(Version found) {
    if (found.getMinorVersion() < LEAST_MINOR) {
      // An error, since a class that is being initialized would wrap an exception.
      throw new LinkageError(
          "Tenon needs Jackson 2."
              + LEAST_MINOR
              + " or later, but the class path has "
              + found.getArtifactId()
              + " "
              + found
              + ". Raise it by importing a newer com.fasterxml.jackson:jackson-bom.");
    }
  }
}
