package dev.tenon.processor.shape;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.Program;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;

/**
 * Works out which of an adapter's two types stands in the JSON. {@code Pattern read(String)} makes
 * patterns from input, and must not turn every string result into one.
 */
final class AdapterDirections {
  /** From the likeliest to stand in JSON to the least likely. */
  private enum Rank {
    STRING,
    PRIMITIVE,
    SCALAR,
    CONTAINER,
    USERS_CLASS,
    PLATFORM_CLASS
  }

  private final Program program;
  private final JavaTypes types;
  private final List<ExecutableElement> adapters;

  AdapterDirections(Program program, List<ExecutableElement> adapters) {
    this.program = program;
    this.types = new JavaTypes(program, Direction.INPUT);
    this.adapters = adapters;
  }

  /** The directions that the adapter serves, which are none if that cannot be told. */
  Set<Direction> of(ExecutableElement adapter) {
    JavaType from = from(adapter);
    JavaType to = to(adapter);
    int order = rank(from).compareTo(rank(to));
    if (order == 0 && rank(from) == Rank.USERS_CLASS) {
      if (!hasInverse(adapter)) {
        // It may be there to hide data, so it always applies to results.
        return isRecord(to) && !isRecord(from)
            ? EnumSet.of(Direction.OUTPUT)
            : EnumSet.allOf(Direction.class);
      }
      order =
          Comparator.comparing(AdapterDirections::isRecord)
              .thenComparing(type -> nearness(type, adapter))
              .compare(to, from);
    }
    return order == 0 ? Set.of() : Set.of(order < 0 ? Direction.INPUT : Direction.OUTPUT);
  }

  private boolean hasInverse(ExecutableElement adapter) {
    return adapters.stream()
        .anyMatch(
            other ->
                from(other).erasure().equals(to(adapter).erasure())
                    && to(other).erasure().equals(from(adapter).erasure()));
  }

  /** How much of its package the type shares with the adapter. */
  private int nearness(JavaType type, ExecutableElement adapter) {
    int differsAt =
        Arrays.mismatch(
            program.packageOf(adapter).split("\\.", -1),
            program.packageOf(type.declaration()).split("\\.", -1));
    return differsAt < 0 ? Integer.MAX_VALUE : differsAt;
  }

  private JavaType from(ExecutableElement adapter) {
    return types.ofParameter(adapter, 0, Bindings.NONE);
  }

  private JavaType to(ExecutableElement adapter) {
    return types.ofMember(adapter, Bindings.NONE);
  }

  private static boolean isRecord(JavaType type) {
    return type.declaration().getKind() == ElementKind.RECORD;
  }

  private static Rank rank(JavaType type) {
    Optional<ScalarKind> scalar = ScalarKind.of(type.name());
    if (scalar.isPresent()) {
      return scalar.get() == ScalarKind.STRING
          ? Rank.STRING
          : scalar.get().compareTo(ScalarKind.BYTES) <= 0 ? Rank.PRIMITIVE : Rank.SCALAR;
    }
    if (!type.isDeclared()
        || Stream.of("List", "Set", "Collection", "Map", "Optional")
            .anyMatch(name -> type.is("java.util." + name))) {
      return Rank.CONTAINER;
    }
    return Program.isPlatform(type.declaration()) ? Rank.PLATFORM_CLASS : Rank.USERS_CLASS;
  }
}
