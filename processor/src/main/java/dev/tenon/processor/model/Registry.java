package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Site;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type with {@code @ToolRegistry} or {@code @ToolsOf}, with nested ones flattened.
 *
 * @param companions the members that have no toolset of their own, and get one beside the registry
 * @param adopted the toolsets of its own {@code @ToolsOf}
 */
public record Registry(
    ClassName name,
    ClassName generated,
    List<Entry> entries,
    List<ToolClass> companions,
    List<ToolClass> adopted,
    Site site) {

  /** The toolsets that are written for it. */
  public List<ToolClass> toolsets() {
    return Stream.concat(companions.stream(), adopted.stream()).toList();
  }

  /**
   * A class that is listed.
   *
   * @param target the type of the instance that it needs, or null
   */
  public record Entry(
      ClassName name, ClassName toolset, @Nullable TypeName target, List<Named> tools) {}

  /**
   * A tool.
   *
   * @param name in the registry
   * @param ownName in the toolset of its class
   * @param signature its method as a diagnostic names it
   */
  public record Named(String name, String ownName, String signature) {}
}
