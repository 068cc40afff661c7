package dev.tenon.processor.source;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Another framework whose annotations can be read as Tenon's. All are known by name alone. */
public sealed interface Peer permits LangChain4jPeer, SpringAiPeer {
  /** Every one that Tenon knows. */
  List<Peer> ALL = List.of(new LangChain4jPeer(), new SpringAiPeer());

  /** What is said of a member that Tenon passes over. */
  String NO_COUNTERPART = "Tenon has nothing like it; remove it";

  /** What the option calls it. */
  String key();

  /** The start of its annotations' qualified names. */
  String prefix();

  /** Its counterpart of {@code @Tool}. */
  String toolAnnotation();

  /**
   * Its {@code @Tool} as the members of Tenon's.
   *
   * @param ignored takes each thing that has no counterpart, and what becomes of it
   */
  Map<String, Object> tool(Mark tool, BiConsumer<String, String> ignored);

  /** What its annotations say of a parameter or a property, as the members of {@code @Param}. */
  Map<String, Object> param(Marks marks, BiConsumer<String, String> ignored);

  /** Whether it lets a model leave the value out. */
  boolean isOptional(Marks marks, boolean isParameter);

  /** What its annotations say of a class. It may be empty. */
  String description(Marks marks);

  /** The types, with their subtypes, that it passes to a tool and hides from the model. */
  List<String> injectedTypes();

  /** Whether it finds the tools that a class inherits from a superclass. */
  boolean inherits();

  /** Whether it writes private fields into a result. */
  boolean writesFields();

  /** Both frameworks take a {@code @JsonProperty} that does not say "required" to mean optional. */
  static boolean isOptionalToJackson(Marks marks) {
    return marks.jackson("JsonProperty").filter(mark -> !mark.flag("required", false)).isPresent();
  }
}
