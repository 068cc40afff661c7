package dev.tenon.processor.write;

import com.palantir.javapoet.ClassName;

/** The runtime's classes that generated code names. The processor does not depend on them. */
final class Spi {
  /** What the runtime that goes with this processor has as {@code Version.CURRENT}. */
  static final String CURRENT_VERSION = "0.2.0 revision 4";

  static final ClassName TOOLSET = ClassName.get("dev.tenon.tool", "Toolset");
  static final ClassName MEDIA = ClassName.get("dev.tenon.tool", "Media");
  static final ClassName TOOL_CONTEXT = ClassName.get("dev.tenon.tool", "ToolContext");
  static final ClassName TOOL_SPEC = ClassName.get("dev.tenon.tool", "ToolSpec");
  static final ClassName TOOL_RESULT = ClassName.get("dev.tenon.tool", "ToolResult");
  static final ClassName BEANS = json("Beans");
  static final ClassName CALL = spi("Call");
  static final ClassName CHOICES = json("Choices");
  static final ClassName CODEC = json("Codec");
  static final ClassName DISPATCHER = spi("Dispatcher");
  static final ClassName GENERATED = spi("Generated");
  static final ClassName GRAPH = json("Graph");
  static final ClassName HANDLES = json("Handles");
  static final ClassName OUTPUT = json("Output");
  static final ClassName INCLUSION = json("Inclusion");
  static final ClassName NULLS = json("Nulls");
  static final ClassName PARTS = json("Parts");
  static final ClassName SPLICE = json("Splice");
  static final ClassName VARIANTS = json("Variants");
  static final ClassName RULE = json("Rule");
  static final ClassName VALUE = json("Value");
  static final ClassName VERSION = spi("Version");
  static final ClassName AGENT = ClassName.get("dev.tenon.agent", "Agent");
  static final ClassName ANSWER_TYPE = ClassName.get("dev.tenon.agent", "AnswerType");
  static final ClassName TASK = ClassName.get("dev.tenon.agent", "Task");

  private Spi() {}

  private static ClassName json(String name) {
    return ClassName.get("dev.tenon.tool.json", name);
  }

  private static ClassName spi(String name) {
    return ClassName.get("dev.tenon.tool.spi", name);
  }
}
