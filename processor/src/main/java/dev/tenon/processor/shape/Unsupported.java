package dev.tenon.processor.shape;

import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ElementKind;

/** The classes that are not data, whatever getters they have, and what to use in their place. */
final class Unsupported {
  static final String ADAPT =
      "Use a type that has one, or map it to one with a static @ToolAdapter method";

  private static final String BYTES = "Use byte[] for the content, or a Path or URI for its place";
  private static final String STAGE =
      "Only the whole result of a @Tool may come later. Use the value's own type";
  private static final String MEDIA = "Use dev.tenon.tool.Media for an image, a PDF or audio";
  private static final Map<String, String> ADVICE =
      Map.ofEntries(
          Map.entry("java.io.InputStream", BYTES),
          Map.entry("java.io.OutputStream", BYTES),
          Map.entry("java.nio.Buffer", BYTES),
          Map.entry("java.util.stream.BaseStream", "Use a List"),
          Map.entry("java.util.Iterator", "Use a List"),
          Map.entry("java.util.concurrent.Future", STAGE),
          Map.entry("java.util.concurrent.CompletionStage", STAGE),
          Map.entry("java.util.concurrent.Flow.Publisher", STAGE),
          Map.entry("org.reactivestreams.Publisher", STAGE),
          Map.entry("java.lang.Class", "A model must not choose a class to load. Use an enum"),
          Map.entry(
              "org.springframework.http.HttpEntity",
              "It can only be the whole result of a @Tool. Use the type of its body"),
          Map.entry("org.springframework.core.io.InputStreamSource", BYTES),
          Map.entry(
              "com.google.protobuf.MessageLiteOrBuilder",
              "Use a built message of protobuf's full runtime"),
          Map.entry("com.fasterxml.jackson.databind.JsonNode", "Use JsonNode itself"),
          Map.entry("tools.jackson.databind.JsonNode", "Use Object, or Jackson 2's JsonNode"),
          Map.entry("dev.langchain4j.data.image.Image", MEDIA),
          Map.entry("dev.langchain4j.data.message.Content", MEDIA),
          Map.entry("dev.tenon.tool.ToolContext", "Make it a parameter of the tool itself"),
          Map.entry("dev.tenon.tool.ToolResult", "It can only be the whole result of a @Tool"));

  private Unsupported() {}

  /** What to do instead, if this class is not to be read as a record or a bean. */
  static Optional<String> advice(JavaType type, JavaTypes types) {
    if (!type.isDeclared()) {
      return Optional.of(ADAPT);
    }
    List<JavaType> hierarchy = types.hierarchy(type);
    boolean opaque =
        Program.isPlatform(type.declaration())
            || hierarchy.stream()
                .filter(above -> above.declaration().getKind() == ElementKind.CLASS)
                .anyMatch(
                    above ->
                        Program.isPlatform(above.declaration()) && !above.is("java.lang.Record"));
    return hierarchy.stream()
        .map(above -> ADVICE.get(above.declaration().getQualifiedName().toString()))
        .filter(Objects::nonNull)
        .findFirst()
        .or(() -> opaque ? Optional.of(ADAPT) : Optional.empty());
  }
}
