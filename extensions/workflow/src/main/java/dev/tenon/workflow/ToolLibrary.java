package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;

import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tools, groups and function types that a file may name in {@code _type}. */
public final class ToolLibrary {
  private final List<Shelf> shelves = new ArrayList<>();
  private final Map<String, FunctionType> types = new LinkedHashMap<>();

  /** Starts empty. */
  public ToolLibrary() {}

  /** Adds tools that a function may name. */
  public ToolLibrary add(Toolset tools) {
    return add("", tools);
  }

  /**
   * Adds tools that a function may name, and that a function group may name all at once.
   *
   * @param group such as {@code com.example.Orders}. What follows its last dot names it too.
   */
  public ToolLibrary add(String group, Toolset tools) {
    shelves.add(new Shelf(requireNonNull(group), requireNonNull(tools)));
    return this;
  }

  /** Adds functions that take options. */
  public ToolLibrary add(FunctionType type) {
    type.names().stream().sorted().forEach(name -> types.put(name, type));
    return this;
  }

  void addAll(ToolLibrary other) {
    shelves.addAll(other.shelves);
    types.putAll(other.types);
  }

  List<Shelf> shelves() {
    return shelves;
  }

  Map<String, FunctionType> types() {
    return types;
  }

  /** Tools that were added together. The name is empty if they form no group. */
  record Shelf(String name, Toolset tools) {
    String simpleName() {
      return name.substring(name.lastIndexOf('.') + 1);
    }

    Toolset only(String tool) {
      return tools.filter(spec -> spec.name().equals(tool));
    }
  }
}
