package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Site;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A class with tools.
 *
 * @param generated the class to write
 * @param target the type of the instance that the tools are called on; null if all are static
 * @param unbound the tools mention the class's type variables, so only subclasses get a toolset
 * @param qualifiers by a tool's name, what goes before it where another class has the same name
 * @param sources what subclasses in other compilations cannot read from the class file
 */
public record ToolClass(
    ClassName name,
    ClassName generated,
    @Nullable TypeName target,
    boolean unbound,
    List<ToolModel> tools,
    Map<String, String> qualifiers,
    List<Source> sources,
    Definitions definitions,
    Site site) {

  /** The values of the runtime's {@code Generated.Source}. */
  public record Source(String method, List<String> parameters, String javadoc) {}
}
