package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tool's {@code hide} and {@code show}, for the classes that the processor could not see. */
record Secrecy(List<String> hide, List<String> show) {
  private static final String EVERY_KEY = "Map.*";
  static final Secrecy NONE = new Secrecy(List.of(), List.of());

  /** For what is no tool's result, and has no annotation that could show a key. */
  static final Secrecy OPEN_MAPS = new Secrecy(List.of(), List.of(EVERY_KEY));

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

  /** The map may be an any-getter's, whose keys are shown as properties of its class. */
  boolean letsKeyThrough(String key) {
    return show.contains(EVERY_KEY)
        || names(show, null, key, key)
        || letsThrough(Map.class, key, key);
  }

  /**
   * Whether to leave out a name that a serializer or an any-getter gives, and no class declares.
   *
   * @param first the first character of its value as JSON, which tells the type
   */
  boolean withholdsMadeUp(String name, char first) {
    return hides(null, name, name) || (isSecret(name, first) && !letsThrough(null, name, name));
  }

  static boolean isSecret(String name, char first) {
    return "tfn".indexOf(first) < 0 && SecretNames.isSecret("", name, "\"{[".indexOf(first) < 0);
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
    // A map's key may have dots of its own.
    int dot = owner == Map.class ? entry.indexOf('.') : entry.lastIndexOf('.');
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
