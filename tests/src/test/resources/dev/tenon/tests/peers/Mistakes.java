package mistaken;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.agent.tool.*;
import io.swagger.v3.oas.annotations.media.Schema;
import org.springframework.ai.tool.annotation.ToolParam;

/** Each comment names the diagnostic that its line draws, and a part of the message. */
class Mistakes {
  @Tool("d") private void hidden() {} // private-method: is private
  @Tool(name = "a.b", value = "d") void dotted() {} // illegal-name: a.b
  @Tool("d") void stream(java.io.InputStream in) {} // unsupported-type: InputStream
  @Tool("d") void fallback(@P(defaultValue = "many") int n) {} // bad-default: many
  @Tool("d") void optional(@P(required = false) int n) {} // nullable-primitive: Integer
  @Tool("d") void twice(@P(value = "a", description = "b") int n) {} // ignored-annotation: @P(value)
  @Tool("d") void ids(@ToolMemoryId java.util.List<String> id) {} // bad-context-parameter: generic
  @Tool("d") void foreign(@ToolParam(required = false) String s) {} // ignored-annotation: @ToolParam
  @Tool("d") dev.langchain4j.data.image.Image draw() { return null; } // unsupported-type: dev.tenon.tool.Media
  @Tool(value = "d", metadata = "{\"a\":1}") void tagged() {} // ignored-annotation: metadata
  @Tool(value = "d", searchBehavior = SearchBehavior.ALWAYS_VISIBLE) void seen() {} // ignored-annotation: searchBehavior
  @Tool(value = "d", returnBehavior = ReturnBehavior.IMMEDIATE_IF_LAST) void last() {} // ignored-annotation: IMMEDIATE_IF_LAST
  @CompensateFor("last") void undo() {} // ignored-annotation: @CompensateFor
  @Tool("d") @org.springframework.ai.tool.annotation.Tool void both() {} // ignored-annotation: two peers

  record Size(@JsonProperty int width) {} // required-primitive: This int is optional in langchain4j
  public static class Form {
    public String name;
    private String secret; // dropped-property: Form.secret
  }
  @Tool("d") void fill(Size size, Form form) {}

  static class HalfMoved {
    @dev.tenon.annotations.Tool("d") void a(@P("words") String s) {} // ignored-annotation: -Atenon.peers=langchain4j
    @dev.tenon.annotations.Tool("d") void shared(@dev.tenon.annotations.Param("words") @P("words") String s) {}
    @dev.tenon.annotations.Tool("d") void b(@ToolMemoryId String id) {} // bad-context-parameter: the model would choose it
  }

  static class Spring {
    private static class Shy extends Odd {}
    abstract static class Odd implements org.springframework.ai.tool.execution.ToolCallResultConverter {
      public String convert(Object result, java.lang.reflect.Type type) { return ""; }
    }
    @org.springframework.ai.tool.annotation.Tool @interface Composed {}

    @org.springframework.ai.tool.annotation.Tool(description = "d", resultConverter = Shy.class) void a() {} // bad-converter: Shy
    @org.springframework.ai.tool.annotation.Tool(description = "d") void b(@Schema(maximum = "3") int n) {} // ignored-annotation: @Schema(maximum)
    @org.springframework.ai.tool.annotation.Tool(description = "d") void c(@Schema(hidden = true) int n) {} // exposed-data: @Schema(hidden)
    @Composed void d() {} // ignored-annotation: @Composed
  }
}
