package dev.tenon.processor.source;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What Spring AI's annotations mean, with Swagger's {@code @Schema}, which it also reads. */
public record SpringAiPeer() implements Peer {
  /** Swagger's annotation, which Spring AI reads too. */
  public static final String SCHEMA = "io.swagger.v3.oas.annotations.media.Schema";

  /** The converter that writes JSON, as Tenon does by itself. */
  public static final String DEFAULT_CONVERTER =
      "org.springframework.ai.tool.execution.DefaultToolCallResultConverter";

  private static final String TOOL_PARAM = "org.springframework.ai.tool.annotation.ToolParam";

  @Override
  public String key() {
    return "spring-ai";
  }

  @Override
  public String prefix() {
    return "org.springframework.ai.";
  }

  @Override
  public String toolAnnotation() {
    return "org.springframework.ai.tool.annotation.Tool";
  }

  @Override
  public Map<String, Object> tool(Mark tool, BiConsumer<String, String> ignored) {
    tool.membersBut("name", "description", "returnDirect", "resultConverter")
        .forEach(member -> ignored.accept("Tool(" + member + ")", NO_COUNTERPART));
    return Map.of(
        "name", tool.text("name", ""),
        "value", tool.text("description", ""),
        "returnDirect", tool.flag("returnDirect", false));
  }

  @Override
  public Map<String, Object> param(Marks marks, BiConsumer<String, String> ignored) {
    Optional<Mark> param = marks.named(TOOL_PARAM);
    param.stream()
        .flatMap(mark -> mark.membersBut("description", "required").stream())
        .forEach(member -> ignored.accept("ToolParam(" + member + ")", NO_COUNTERPART));
    marks.named(SCHEMA).stream()
        .flatMap(
            mark -> mark.membersBut("description", "required", "requiredMode", "hidden").stream())
        .forEach(
            member ->
                ignored.accept(
                    "Schema(" + member + ")",
                    "only its description and requiredMode are read; use a Jakarta constraint, or"
                        + " say it in the description"));
    return Map.of(
        "value",
        param
            .map(mark -> mark.text("description", ""))
            .filter(text -> !text.isBlank())
            .or(() -> marks.text("value", "JsonPropertyDescription"))
            .orElse(description(marks)));
  }

  /** The first of these annotations that is there decides. */
  @Override
  public boolean isOptional(Marks marks, boolean isParameter) {
    return marks
        .named(TOOL_PARAM)
        .map(param -> !param.flag("required", true))
        .or(() -> marks.jackson("JsonProperty").map(unused -> Peer.isOptionalToJackson(marks)))
        .or(
            () ->
                marks
                    .named(SCHEMA)
                    .map(
                        schema ->
                            schema.text("requiredMode", "").equals("NOT_REQUIRED")
                                && !schema.flag("required", false)))
        .orElse(false);
  }

  @Override
  public String description(Marks marks) {
    return marks.named(SCHEMA).map(schema -> schema.text("description", "")).orElse("");
  }

  @Override
  public List<String> injectedTypes() {
    return List.of("org.springframework.ai.chat.model.ToolContext");
  }

  @Override
  public boolean inherits() {
    return false;
  }

  @Override
  public boolean writesFields() {
    return false;
  }
}
