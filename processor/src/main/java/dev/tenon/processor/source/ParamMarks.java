package dev.tenon.processor.source;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code @Param} and its counterparts in Jackson say about a value. {@code @Param} wins. */
public final class ParamMarks {
  private static final String NO_DEFAULT = "\0no default\0";

  private ParamMarks() {}

  /** The name in JSON, if one is given. */
  public static Optional<String> name(Marks marks) {
    return marks
        .text("name", "Param")
        .or(() -> marks.text("value", "JsonProperty", "JsonGetter", "JsonSetter"));
  }

  /** What the model is told of the value. */
  public static Optional<String> description(Marks marks) {
    return marks.text("value", "Param", "JsonPropertyDescription");
  }

  /** The other names that an input may use. */
  public static List<String> aliases(Marks marks) {
    return marks.jackson("JsonAlias").map(mark -> mark.texts("value")).orElse(List.of());
  }

  /** The defaultValue of {@code @JsonProperty} is only documentation, and is often prose. */
  public static @Nullable String defaultOf(Marks marks) {
    return marks
        .tenon("Param")
        .map(param -> param.text("defaultValue", NO_DEFAULT))
        .filter(text -> !text.equals(NO_DEFAULT))
        .orElse(null);
  }

  /** Whether the caller gives the value, and not the model. */
  public static boolean isFromContext(Marks marks) {
    return marks.tenon("Param").filter(param -> param.flag("fromContext", false)).isPresent();
  }

  /** Whether untrusted text may reach the value. */
  public static boolean acceptsUntrusted(Marks marks) {
    return marks.tenon("Param").filter(param -> param.flag("acceptsUntrusted", false)).isPresent();
  }

  /** Whether a constraint or Jackson makes a value required, even if it is also nullable. */
  public static boolean insistsOnValue(Marks marks) {
    return marks.only(Mark::isConstraint).saysNonNull()
        || marks.jackson("JsonProperty").filter(mark -> mark.flag("required", false)).isPresent();
  }
}
