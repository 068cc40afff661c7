package dev.tenon.tool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tools with distinct names, ready to be listed and called. It is immutable, and as safe to share
 * as the objects behind it. Most come from a generated class: {@code OrdersToolset.of(orders)}.
 */
public final class Toolset {
  private final Map<String, BoundTool> tools = new LinkedHashMap<>();
  private final List<ToolSpec> specs;
  private final @Nullable Renewal renewal;

  /** Makes a toolset again if what it was made from has changed. */
  private interface Renewal {
    /** Each source is asked once: the map holds what has become of the sets met so far. */
    Toolset of(Toolset old, Map<Toolset, Toolset> renewed);
  }

  private Toolset(List<BoundTool> members, @Nullable Renewal renewal) {
    this.renewal = renewal;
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
    ToolMethod method = new ToolMethod(SchemaTool.of(spec, function), null, spec.name());
    return new Toolset(List.of(new BoundTool(spec, method, List.of(), null)), null);
  }

  /** See {@link ToolSource#toolset}. */
  static Toolset bind(ToolSource source, @Nullable Object target) {
    List<BoundTool> tools = new ArrayList<>();
    for (ToolSpec spec : source.specs()) {
      ToolMethod reader = new ToolMethod(source, null, spec.name());
      ToolSpec tagged = spec.toBuilder().tag(ToolMethod.class, reader).build();
      tools.add(
          new BoundTool(tagged, new ToolMethod(source, target, spec.name()), List.of(), null));
    }
    return new Toolset(tools, null);
  }

  /**
   * Tools whose list may change, such as a server's. The source is asked now and by {@link
   * #current}, and gives the same object for as long as nothing has changed.
   */
  public static Toolset changing(Supplier<Toolset> source) {
    return following(source, source.get());
  }

  /**
   * The tools of all these sets, in order.
   *
   * @throws IllegalArgumentException if two tools share a name
   */
  public static Toolset join(Toolset... toolsets) {
    List<BoundTool> all = new ArrayList<>();
    boolean mayChange = false;
    for (Toolset toolset : toolsets) {
      all.addAll(toolset.tools.values());
      mayChange |= toolset.mayChange();
    }
    return new Toolset(all, mayChange ? rejoining(List.of(toolsets)) : null);
  }

  /** Whether any of these tools come from a {@link #changing} set. */
  public boolean mayChange() {
    return renewal != null;
  }

  /**
   * These tools as their sources list them now, joined, filtered and changed as this set was. It is
   * this set if nothing has changed, or if a source fails, which is logged. An agent asks at the
   * start of each run.
   */
  public Toolset current() {
    try {
      return renewal == null ? this : current(new HashMap<>());
    } catch (RuntimeException e) {
      warn("A list of tools stays as it was: " + Disclosure.of(e, "Listing tools"));
      return this;
    }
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
    return derive(all -> all.filter(tool -> keep.test(tool.spec())));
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

  /**
   * These tools inside the interceptors that the other set has around its tools of the same names.
   * One that both have applies once.
   */
  public Toolset withInterceptorsOf(Toolset other) {
    return map(
        tool -> {
          BoundTool namesake = other.tools.get(tool.spec().name());
          return namesake == null ? tool : tool.insideThoseOf(namesake);
        });
  }

  /**
   * These tools with other words for their exceptions. The default shows the message of one that
   * the application threw, and only the class of one from the JDK or a library.
   */
  public Toolset withErrorWording(ErrorWording wording) {
    return map(tool -> tool.with(wording));
  }

  @Override
  public String toString() {
    return "Toolset" + tools.keySet();
  }

  private Toolset map(UnaryOperator<BoundTool> change) {
    return derive(all -> all.map(change));
  }

  private Toolset derive(UnaryOperator<Stream<BoundTool>> change) {
    return new Toolset(
        change.apply(tools.values().stream()).toList(),
        renewal == null
            ? null
            : (old, renewed) -> current(renewed) == this ? old : current(renewed).derive(change));
  }

  private Toolset current(Map<Toolset, Toolset> renewed) {
    Toolset now = renewal == null ? this : renewed.get(this);
    if (now == null) {
      now = requireNonNull(renewal).of(this, renewed);
      renewed.put(this, now);
    }
    return now;
  }

  private static Toolset following(Supplier<Toolset> source, Toolset listed) {
    return new Toolset(
        List.copyOf(listed.tools.values()),
        (old, renewed) -> {
          Toolset now = source.get();
          return now == listed ? old : following(source, now);
        });
  }

  /** A tool that is new never takes the place of one that had its name. */
  private static Renewal rejoining(List<Toolset> parts) {
    return (old, renewed) -> {
      if (parts.stream().allMatch(part -> part.current(renewed) == part)) {
        return old;
      }
      Set<String> known = new HashSet<>();
      parts.forEach(part -> known.addAll(part.tools.keySet()));
      Map<String, BoundTool> all = new LinkedHashMap<>();
      for (Toolset part : parts) {
        part.current(renewed)
            .tools
            .forEach(
                (name, tool) -> {
                  if (part.tools.containsKey(name) || !known.contains(name)) {
                    all.putIfAbsent(name, tool);
                  } else {
                    warn("A new tool is left out, since another is named " + name + ".");
                  }
                });
      }
      return new Toolset(List.copyOf(all.values()), rejoining(parts));
    };
  }

  private static void warn(String warning) {
    System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, warning);
  }

  private ToolResult unknown(String name) {
    return ToolResult.error(
        ToolResult.Failure.UNKNOWN_TOOL, Names.unknown("tool", name, tools.keySet()));
  }
}
