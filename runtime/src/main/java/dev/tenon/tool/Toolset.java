package dev.tenon.tool;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Names;
import dev.tenon.tool.internal.Invoker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tools with distinct names, ready to be listed and called. It is immutable, and as safe to share
 * as the objects behind it. Most come from a generated class: {@code OrdersToolset.of(orders)}.
 */
public final class Toolset {
  private final Map<String, BoundTool> tools = new LinkedHashMap<>();
  private final List<ToolSpec> specs;

  private Toolset(List<BoundTool> members) {
    List<ToolSpec> listed = new ArrayList<>(members.size());
    for (BoundTool tool : members) {
      if (tools.put(tool.spec().name(), tool) != null) {
        throw new IllegalArgumentException(
            "Two tools are named " + tool.spec().name() + ": rename, prefix or filter out one");
      }
      listed.add(tool.spec());
    }
    specs = Collections.unmodifiableList(listed);
  }

  /**
   * One tool from a spec and a function. The arguments are held to the common keywords of the input
   * schema by the rules of generated tools, and reach the function as a canonical JSON object.
   *
   * @throws IllegalArgumentException if the input schema is not a JSON Schema of an object
   */
  public static Toolset of(ToolSpec spec, ToolFunction function) {
    return new Toolset(List.of(new BoundTool(spec, Invoker.of(spec, function), List.of(), null)));
  }

  /**
   * The tools of all these sets, in order.
   *
   * @throws IllegalArgumentException if two tools share a name
   */
  public static Toolset join(Toolset... toolsets) {
    List<BoundTool> all = new ArrayList<>();
    for (Toolset toolset : toolsets) {
      all.addAll(toolset.tools.values());
    }
    return new Toolset(all);
  }

  /** The tools, in the order declared. */
  public List<ToolSpec> specs() {
    return specs;
  }

  /** The tool with exactly this name. */
  public Optional<ToolSpec> spec(String name) {
    return Optional.ofNullable(tools.get(name)).map(BoundTool::spec);
  }

  /** Calls a tool with an empty context. */
  public ToolResult call(String name, @Nullable String arguments) {
    return call(name, arguments, ToolContext.empty());
  }

  /**
   * Calls a tool. An unknown name, bad arguments, a missing approval, a timeout and a tool's
   * exception all give an error result, and are not thrown.
   */
  public ToolResult call(String name, @Nullable String arguments, ToolContext context) {
    BoundTool tool = tools.get(name);
    return tool == null ? unknown(name) : tool.call(requireNonNullElse(arguments, ""), context);
  }

  /** The error that a call would get for its name or arguments. The tool does not run. */
  public Optional<ToolResult> check(String name, String arguments, ToolContext context) {
    BoundTool tool = tools.get(name);
    return tool == null ? Optional.of(unknown(name)) : tool.check(arguments, context);
  }

  /** Only the tools that pass the test. The others can be neither listed nor called. */
  public Toolset filter(Predicate<ToolSpec> keep) {
    return new Toolset(tools.values().stream().filter(tool -> keep.test(tool.spec())).toList());
  }

  /** These tools with the prefix, such as {@code "bank__"}, before each name. */
  public Toolset prefixed(String prefix) {
    return mapSpecs(spec -> spec.toBuilder().name(prefix + spec.name()).build());
  }

  /** These tools with other specs: another name or description, say, or a timeout. */
  public Toolset mapSpecs(UnaryOperator<ToolSpec> change) {
    return map(tool -> tool.with(change.apply(tool.spec())));
  }

  /** These tools with an interceptor around every call, outside any that they already have. */
  public Toolset withInterceptor(ToolInterceptor interceptor) {
    return map(tool -> tool.inside(interceptor));
  }

  /** These tools with other words for their exceptions. The default shows the message. */
  public Toolset withErrorWording(ErrorWording wording) {
    return map(tool -> tool.with(wording));
  }

  @Override
  public String toString() {
    return "Toolset" + tools.keySet();
  }

  private Toolset map(UnaryOperator<BoundTool> change) {
    return new Toolset(tools.values().stream().map(change).toList());
  }

  private ToolResult unknown(String name) {
    return ToolResult.error(
        ToolResult.Failure.UNKNOWN_TOOL, Names.unknown("tool", name, tools.keySet()));
  }
}
