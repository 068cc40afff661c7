package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;

/** A parameter of a tool or of a typed agent's method, by where its value comes from. */
public sealed interface Parameter {
  /** A value that stands in JSON. */
  record Data(Property property, boolean acceptsUntrusted) implements Parameter {}

  /** The {@code ToolContext} itself. */
  record Context() implements Parameter {}

  /** A value that the caller put in the context. */
  record FromContext(String javaName, TypeName type) implements Parameter {}

  /** LangChain4j's id of the conversation, from the holder that the caller put in the context. */
  record MemoryId(String javaName, TypeName type, TypeName holder) implements Parameter {}

  /** The names in JSON of those that untrusted text may reach. */
  static List<String> freed(List<Parameter> parameters) {
    return parameters.stream()
        .filter(parameter -> parameter instanceof Data data && data.acceptsUntrusted())
        .map(parameter -> ((Data) parameter).property().name())
        .toList();
  }

  /** The properties of those that stand in JSON. */
  static List<Property> properties(List<Parameter> parameters) {
    return parameters.stream()
        .filter(Data.class::isInstance)
        .map(parameter -> ((Data) parameter).property())
        .toList();
  }
}
