package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tool's {@code hide} and {@code show}, for the classes that the processor could not see. */
record Secrecy(List<String> hide, List<String> show) {
  static final Secrecy NONE = new Secrecy(List.of(), List.of());

  /** Keys of a serializer's own making may be endless. */
  private static final int MOST_REPORTED = 1000;

  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

  /** Whether the tool hides a property. Where the class is unknown, that of any class counts. */
  boolean hides(@Nullable Class<?> owner, String name, String javaName) {
    return names(hide, owner, name, javaName);
  }

  /** Whether the tool shows a secret. If not, the programmer hears of it once. */
  boolean letsThrough(@Nullable Class<?> owner, String name, String javaName) {
    if (names(show, owner, name, javaName)) {
      return true;
    }
    String entry = (owner == null ? "TheClass" : owner.getSimpleName()) + "." + javaName;
    if (REPORTED.size() < MOST_REPORTED && REPORTED.add(entry)) {
      System.getLogger("dev.tenon")
          .log(
              System.Logger.Level.WARNING,
              "\"%s\" is named like a secret, and is left out of results. Write hide = \"%s\" or show = \"%2$s\" in @Tool."
                  .formatted(name, entry));
    }
    return false;
  }

  /**
   * Whether to leave out a name that a serializer or an any-getter gives, and no class declares.
   *
   * @param first the first character of its value as JSON, which tells the type
   */
  boolean withholdsMadeUp(String name, char first) {
    boolean isSecret =
        "tfn".indexOf(first) < 0 && SecretNames.isSecret("", name, "\"{[".indexOf(first) < 0);
    return hides(null, name, name) || (isSecret && !letsThrough(null, name, name));
  }

  private static boolean names(
      List<String> entries, @Nullable Class<?> owner, String name, String javaName) {
    for (String entry : entries) {
      if (names(entry, owner, name) || names(entry, owner, javaName)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Databind may spell a name otherwise than the processor, as it does that of {@code getEMail}.
   */
  private static boolean names(String entry, @Nullable Class<?> owner, String property) {
    int dot = entry.lastIndexOf('.');
    return Names.alike(entry.substring(dot + 1), property)
        && (owner == null || isCalled(owner, entry.substring(0, dot)));
  }

  /** Whether the class or a supertype has a qualified name that ends so. */
  private static boolean isCalled(Class<?> type, String name) {
    return ("." + type.getName().replace('$', '.')).endsWith("." + name)
        || type.getSimpleName().equals(name)
        || Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .anyMatch(above -> isCalled(above, name));
  }
}
