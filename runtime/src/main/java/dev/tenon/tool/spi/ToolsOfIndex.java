package dev.tenon.tool.spi;

/**
 * How a container finds the toolsets of {@code @ToolsOf}, whose names it cannot tell from the
 * classes that have the methods.
 */
public final class ToolsOfIndex {
  /**
   * Holds a resource for each, which has the name of the generated class. Its text is the binary
   * name of the annotated type.
   */
  public static final String FOLDER = "META-INF/tenon/tools-of/";

  private ToolsOfIndex() {}
}
