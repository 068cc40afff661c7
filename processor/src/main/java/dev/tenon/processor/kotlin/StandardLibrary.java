package dev.tenon.processor.kotlin;

import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** What is known of the classes that come with Kotlin. */
public final class StandardLibrary {
  /** The one value that stands for no result. */
  public static final String UNIT = name("Unit");

  private static final Set<String> PLAIN_DATA = Set.of(UNIT, name("Pair"), name("Triple"));

  private StandardLibrary() {}

  /** What to write in place of a class whose insides are not its JSON, if this is one. */
  public static Optional<String> advice(TypeElement type) {
    String name = type.getQualifiedName().toString();
    String simple = type.getSimpleName().toString();
    boolean isCoroutines = name.startsWith("kotlinx.coroutines.");
    if (!(name.startsWith(name("")) || isCoroutines || name.startsWith("kotlinx.datetime."))
        || PLAIN_DATA.contains(name)
        || name.startsWith(name("collections."))) {
      return Optional.empty();
    }
    String instead =
        switch (simple) {
          case "UByte", "UShort", "UInt" -> "Use Int or Long";
          case "ULong" -> "Use Long or BigInteger";
          case "Duration", "Instant", "LocalDate", "LocalTime", "LocalDateTime" ->
              "Use java.time." + simple;
          case "Uuid" -> "Use java.util.UUID";
          case "Regex" -> "Use String";
          case "Result" -> "Return its getOrThrow()";
          case "Sequence" -> "Return its toList()";
          case "Flow", "SharedFlow", "StateFlow" ->
              "Make the function suspend, and return take(n).toList()";
          case "Deferred" -> "Make the function suspend, and return await()";
          default -> "Use a data class";
        };
    return Optional.of(instead + ", or convert it in a top-level @ToolAdapter fun");
  }

  /** A class of the library. Shading would rewrite a constant that held its whole name. */
  public static String name(String withinKotlin) {
    return String.join(".", "kotlin", withinKotlin);
  }
}
