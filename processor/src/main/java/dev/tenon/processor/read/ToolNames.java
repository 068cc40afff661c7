package dev.tenon.processor.read;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/**
 * Names the tools of one class. An overload's name comes from its own parameters, and not from its
 * place among the others, so it stays when they are moved or added to.
 */
final class ToolNames {
  private static final int LONGEST = 64;

  private final TypeElement type;
  private final Program program;
  private final JavaTypes types;
  private final IdentityHashMap<ToolMethod, String> names = new IdentityHashMap<>();

  ToolNames(TypeElement type, List<ToolMethod> tools, Program program) {
    this.type = type;
    this.program = program;
    this.types = new JavaTypes(program, Direction.INPUT);
    for (ToolMethod tool : tools) {
      String given = given(tool);
      if (!given.isEmpty() || !tool.isTakenAlong(program)) {
        names.put(tool, given.isEmpty() ? tool.family().name() : given);
      }
    }
    Set<String> taken = new HashSet<>(names.values());
    for (ToolMethod tool : tools) {
      if (!names.containsKey(tool)) {
        String name = distinct(tool, overloadsOf(tool, tools), taken);
        taken.add(name);
        names.put(tool, name);
      }
    }
  }

  /** {@code findOwnerById} is "Find owner by id." */
  static String inWords(String name) {
    List<String> words =
        Stream.of(name.split("_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", -1))
            .filter(word -> !word.isEmpty())
            .map(word -> word.matches("[A-Z0-9]{2,}") ? word : word.toLowerCase(Locale.ROOT))
            .toList();
    String text = String.join(" ", words) + ".";
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  String of(ToolMethod tool) {
    return requireNonNull(names.get(tool));
  }

  /**
   * What goes before the name where another class has a tool of the same. A method that only its
   * own annotation makes a tool has none, unless the subclasses of a generic base share it.
   */
  Optional<String> qualifier(ToolMethod tool) {
    TypeElement origin = tool.origin(program).owner().declaration();
    boolean isShared = !tool.declared(program).owner().declaration().getTypeParameters().isEmpty();
    if (!isShared && (!tool.isOneOfAll(program) || !given(tool).isEmpty())) {
      return Optional.empty();
    }
    return types.hierarchy(types.of(type)).stream()
        .map(JavaType::declaration)
        .filter(one -> one.getTypeParameters().isEmpty() && isSubtype(one, origin))
        .filter(one -> tool.outside().isEmpty() || one.equals(type))
        .findFirst()
        .map(one -> one.getSimpleName().toString())
        .map(name -> Character.toLowerCase(name.charAt(0)) + name.substring(1))
        .filter(name -> (name + "_" + of(tool)).matches("[\\w-]{1," + LONGEST + "}"));
  }

  private String given(ToolMethod tool) {
    return ToolSettings.of(tool, program, (what, why) -> {}).text("name", "");
  }

  /** One that a subtype adds does not count, since it must not rename what is inherited. */
  private List<ToolMethod> overloadsOf(ToolMethod tool, List<ToolMethod> tools) {
    return tools.stream()
        .filter(other -> other.family().name().equals(tool.family().name()) && !other.equals(tool))
        .filter(
            other ->
                !tool.outside().isEmpty()
                    || isSubtype(
                        tool.origin(program).owner().declaration(),
                        other.origin(program).owner().declaration()))
        .toList();
  }

  private String distinct(ToolMethod tool, List<ToolMethod> overloads, Set<String> taken) {
    List<Function<ToolMethod, String>> ways =
        List.of(one -> one.family().name(), one -> byParameters(one, true), this::byTypes);
    for (Function<ToolMethod, String> way : ways) {
      String name = way.apply(tool);
      if (name.length() <= LONGEST
          && !taken.contains(name)
          && overloads.stream().map(way).noneMatch(name::equals)) {
        return name;
      }
    }
    String name = tool.family().name();
    int signature = program.erasedSignature(tool.origin(program).method()).hashCode();
    String suffix = "_" + HexFormat.of().toHexDigits(signature);
    return name.substring(0, Math.min(name.length(), LONGEST - suffix.length())) + suffix;
  }

  private String byTypes(ToolMethod tool) {
    String name = byParameters(tool, false);
    return name.equals(tool.family().name()) ? name + "_noArguments" : name;
  }

  /** The method's name, and the name or the type of each value that the model gives. */
  private String byParameters(ToolMethod tool, boolean named) {
    MethodFamily.Declaration origin = tool.origin(program);
    Optional<List<String>> javaNames =
        named ? tool.docs(origin, program).names() : Optional.empty();
    List<String> words = new ArrayList<>(List.of(tool.family().name()));
    for (int i = 0; i < origin.method().getParameters().size(); i++) {
      JavaType parameter = types.ofParameter(origin.method(), i, origin.bindings(types));
      if (!parameter.is("dev.tenon.tool.ToolContext")
          && !ParamMarks.isFromContext(parameter.marks())) {
        String word =
            javaNames.isPresent()
                ? javaNames.get().get(i)
                : parameter.display().replaceAll("<.*>", "").replace("[]", "Array");
        words.add(word.replaceAll("\\W", "_"));
      }
    }
    return String.join("_", words);
  }

  private boolean isSubtype(TypeElement one, TypeElement other) {
    return program.types.isSubtype(
        program.types.erasure(one.asType()), program.types.erasure(other.asType()));
  }
}
