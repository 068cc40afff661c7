package dev.tenon.workflow;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Names;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.ToolLibrary.Shelf;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a {@code _type} stands for: among the caller's, the built-in, and then the fallback.
 */
final class Catalog {
  private final ToolLibrary own;
  private final Supplier<ToolLibrary> fallbackSource;
  private @Nullable ToolLibrary fallback;

  Catalog(ToolLibrary own, Supplier<ToolLibrary> fallbackSource) {
    this.own = own;
    this.fallbackSource = fallbackSource;
  }

  /** Makes a function or group from its declaration, or reports why not and gives nothing. */
  @FunctionalInterface
  interface Kind {
    Optional<Part> make(Declaration declaration);
  }

  /**
   * The kind of function with this name. It throws {@link IllegalArgumentException} if there is
   * none.
   */
  Kind function(String type) {
    return functionIn(own, type)
        .or(() -> BuiltIns.function(type))
        .or(() -> functionIn(fallback(), type))
        .orElseThrow(() -> unknown("function type", type, Catalog::toolNames, BuiltIns.FUNCTIONS));
  }

  /**
   * The kind of group with this name. It throws {@link IllegalArgumentException} if there is none.
   */
  Kind group(String type) {
    return groupIn(own, type)
        .or(() -> BuiltIns.group(type))
        .or(() -> groupIn(fallback(), type))
        .orElseThrow(() -> unknown("group type", type, Catalog::groupNames, BuiltIns.GROUPS));
  }

  /** The caller's tool of this name. */
  Optional<Toolset> ownTool(String name) {
    return toolIn(own, name);
  }

  List<String> ownToolNames() {
    return toolNames(own).toList();
  }

  /** The caller's tools or, if there are none, the fallback's. */
  List<Shelf> shelves() {
    return own.shelves().isEmpty() ? fallback().shelves() : own.shelves();
  }

  private static Optional<Kind> functionIn(ToolLibrary library, String type) {
    return typeIn(library, type)
        .or(() -> toolIn(library, type).map(tool -> function -> function.tool(tool)));
  }

  private static Optional<Kind> groupIn(ToolLibrary library, String type) {
    return typeIn(library, type)
        .or(
            () ->
                theOnly(
                        library,
                        type,
                        shelf ->
                            shelf.name().equals(type)
                                || Names.fold(shelf.simpleName()).equals(Names.fold(type)))
                    .map(shelf -> group -> group.members(shelf.tools())));
  }

  private static Optional<Kind> typeIn(ToolLibrary library, String type) {
    return Optional.ofNullable(library.types().get(type))
        .map(
            custom ->
                declaration -> {
                  FunctionOptions options = new FunctionOptions(declaration);
                  Toolset tools = custom.create(options);
                  return (declaration.isGroup()
                          ? declaration.members(tools)
                          : declaration.tool(tools))
                      .map(part -> new Part(part.tools(), null, List.of(), options.cost()));
                });
  }

  private static Optional<Toolset> toolIn(ToolLibrary library, String name) {
    return theOnly(library, name, shelf -> shelf.tools().spec(name).isPresent())
        .map(shelf -> shelf.only(name));
  }

  private static Optional<Shelf> theOnly(ToolLibrary library, String name, Predicate<Shelf> test) {
    List<Shelf> found = library.shelves().stream().filter(test).toList();
    if (found.size() > 1) {
      String owners =
          found.stream()
              .map(shelf -> shelf.name().isEmpty() ? "a toolset" : shelf.name())
              .collect(joining(" or "));
      throw new IllegalArgumentException(
          name
              + " could be from "
              + owners
              + ". Rename one, or name its class in full as a function group's _type.");
    }
    return found.stream().findFirst();
  }

  private static Stream<String> toolNames(ToolLibrary library) {
    return library.shelves().stream()
        .flatMap(shelf -> shelf.tools().specs().stream())
        .map(ToolSpec::name);
  }

  private static Stream<String> groupNames(ToolLibrary library) {
    return library.shelves().stream().map(Shelf::simpleName).filter(name -> !name.isEmpty());
  }

  private IllegalArgumentException unknown(
      String thing,
      String type,
      Function<ToolLibrary, Stream<String>> namesIn,
      List<String> builtIn) {
    Set<String> known = new LinkedHashSet<>(namesIn.apply(own).toList());
    known.addAll(own.types().keySet());
    known.addAll(builtIn);
    known.addAll(namesIn.apply(fallback()).toList());
    known.addAll(fallback().types().keySet());
    return new IllegalArgumentException(Names.unknown(thing, type, known));
  }

  private ToolLibrary fallback() {
    if (fallback == null) {
      fallback = fallbackSource.get();
    }
    return fallback;
  }
}
