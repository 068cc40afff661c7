package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @ToolRegistry}, with nested registries flattened.
 *
 * @param companions the members that have no toolset of their own, and get one beside the registry
 */
public record Registry(
    ClassName name,
    ClassName generated,
    List<Entry> entries,
    List<ToolClass> companions,
    Site site) {

  /**
   * A class that is listed.
   *
   * @param target the type of the instance that it needs, or null
   */
  public record Entry(
      ClassName name, ClassName toolset, @Nullable TypeName target, List<Named> tools) {}

  /** A tool's name, and its method as a diagnostic names it. */
  public record Named(String name, String signature) {}
}
