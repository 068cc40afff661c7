package dev.tenon.processor.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What LangChain4j's annotations mean. */
public record LangChain4jPeer() implements Peer {
  /** Marks the parameter that takes the conversation's id. */
  public static final String MEMORY_ID = "dev.langchain4j.agent.tool.ToolMemoryId";

  /** Marks a method that undoes a tool. */
  public static final String COMPENSATE_FOR = "dev.langchain4j.agent.tool.CompensateFor";

  /** The class that holds the conversation's id. */
  public static final String INVOCATION = "dev.langchain4j.invocation.InvocationContext";

  private static final String P = "dev.langchain4j.agent.tool.P";
  private static final String DESCRIPTION = "dev.langchain4j.model.output.structured.Description";
  private static final String NO_DEFAULT = "\0__LANGCHAIN4J_NO_DEFAULT__\0";

  @Override
  public String key() {
    return "langchain4j";
  }

  @Override
  public String prefix() {
    return "dev.langchain4j.";
  }

  @Override
  public String toolAnnotation() {
    return "dev.langchain4j.agent.tool.Tool";
  }

  @Override
  public Map<String, Object> tool(Mark tool, BiConsumer<String, String> ignored) {
    String returns = tool.text("returnBehavior", "TO_LLM");
    if (returns.equals("IMMEDIATE_IF_LAST")) {
      ignored.accept(
          "Tool(returnBehavior = IMMEDIATE_IF_LAST)",
          "the result is the answer wherever the call stands in its turn; write IMMEDIATE");
    }
    if (!tool.text("searchBehavior", "SEARCHABLE").equals("SEARCHABLE")) {
      ignored.accept("Tool(searchBehavior)", "a toolset does not keep it; set it where you search");
    }
    if (!tool.text("metadata", "{}").equals("{}")) {
      ignored.accept("Tool(metadata)", "it is not sent to the model; attach a ToolSpec tag");
    }
    tool.membersBut("name", "value", "returnBehavior", "searchBehavior", "metadata")
        .forEach(member -> ignored.accept("Tool(" + member + ")", NO_COUNTERPART));
    return Map.of(
        "name", tool.text("name", ""),
        "value", String.join("\n", tool.texts("value")),
        "returnDirect", !returns.equals("TO_LLM"));
  }

  @Override
  public Map<String, Object> param(Marks marks, BiConsumer<String, String> ignored) {
    Map<String, Object> param = new HashMap<>(Map.of("value", description(marks)));
    Mark p = marks.named(P).orElse(null);
    if (p != null) {
      param.put("name", p.text("name", ""));
      param.put("value", p.text(p.text("description", "").isBlank() ? "value" : "description", ""));
      if (!p.text("defaultValue", NO_DEFAULT).equals(NO_DEFAULT)) {
        param.put("defaultValue", p.text("defaultValue", ""));
      }
      if (!p.text("description", "").isBlank() && !p.text("value", "").isBlank()) {
        ignored.accept("P(value)", "description is given too; remove one");
      }
      p.membersBut("name", "value", "description", "required", "defaultValue")
          .forEach(member -> ignored.accept("P(" + member + ")", NO_COUNTERPART));
    }
    return param;
  }

  @Override
  public boolean isOptional(Marks marks, boolean isParameter) {
    return isParameter
        ? marks.named(P).filter(p -> !p.flag("required", true)).isPresent()
        : Peer.isOptionalToJackson(marks);
  }

  @Override
  public String description(Marks marks) {
    return marks.named(DESCRIPTION).map(mark -> String.join(" ", mark.texts("value"))).orElse("");
  }

  @Override
  public List<String> injectedTypes() {
    return List.of(
        INVOCATION,
        "dev.langchain4j.invocation.InvocationParameters",
        "dev.langchain4j.invocation.LangChain4jManaged");
  }

  @Override
  public boolean inherits() {
    return true;
  }

  @Override
  public boolean writesFields() {
    return true;
  }
}
