package dev.tenon.benchmarks.contenders;

import dev.tenon.benchmarks.work.Catalog;
import java.util.function.Supplier;

/** The contenders. Each runs without the others' jars, so only the one that is made is loaded. */
public enum Entrant {
  TENON("Tenon"),
  BY_HAND("By hand"),
  LANGCHAIN4J("LangChain4j"),
  SPRING_AI("Spring AI");

  private final String title;

  Entrant(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** Makes the contender over the compiled catalog of this many tools. */
  public Contender enter(int tools, ClassLoader catalogs) throws ReflectiveOperationException {
    String name = Catalog.className(tools);
    return switch (this) {
      case TENON -> new Tenon(supplied(name.concat("Bridge"), catalogs));
      case BY_HAND -> new ByHand((String[]) supplied(name.concat("$Definitions"), catalogs));
      case LANGCHAIN4J -> new LangChain4j(make(name, catalogs));
      case SPRING_AI -> new SpringAi(make(name, catalogs));
    };
  }

  private static Object supplied(String name, ClassLoader catalogs)
      throws ReflectiveOperationException {
    return ((Supplier<?>) make(name, catalogs)).get();
  }

  private static Object make(String name, ClassLoader catalogs)
      throws ReflectiveOperationException {
    return Class.forName(name, true, catalogs).getConstructor().newInstance();
  }
}
