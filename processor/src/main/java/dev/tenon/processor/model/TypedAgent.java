package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Site;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An interface with {@code @Prompt} methods.
 *
 * @param memberNames those of all its members, which would hide generated and imported names
 * @param sources what subinterfaces in other compilations cannot read from the class file
 */
public record TypedAgent(
    ClassName name,
    ClassName generated,
    List<Question> questions,
    Set<String> memberNames,
    List<ToolClass.Source> sources,
    Definitions definitions) {

  /** What a method gives back. */
  public enum Reply {
    NOTHING,
    TEXT,
    OUTCOME,
    VALUE
  }

  /**
   * One method.
   *
   * @param parameterTypes as they were declared, wildcards and all
   * @param answer the answer's shape where the reply is a value
   */
  public record Question(
      String method,
      Template template,
      List<Parameter> parameters,
      List<TypeName> parameterTypes,
      boolean varargs,
      TypeName returnType,
      Reply reply,
      @Nullable Slot answer,
      String answerDescription,
      Site site) {}
}
