package dev.tenon.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;

/** The source files of the tutorial's reader, who pastes its blocks and makes its edits. */
public final class Tutorial {
  public static final Page PAGE = Page.at("docs/tutorial.md");

  private Tutorial() {}

  public static String plainService() {
    return source("OrderService");
  }

  /** The page shows each method's comment, annotation and signature. */
  public static String annotatedService() {
    String service =
        plainService().replaceFirst("import ", "import dev.tenon.annotations.Tool;\nimport ");
    for (String method : PAGE.block("java", "{ ... }").split("\n\n", -1)) {
      String head = method.substring(0, method.indexOf(" { ... }"));
      String signature = head.substring(head.lastIndexOf('\n') + 1);
      assertThat(service).containsOnlyOnce(signature);
      service = service.replace(signature, head);
    }
    return service;
  }

  public static String fixedService() {
    return annotatedService().replace("@Tool(readOnly = true)\n", PAGE.block("java", "hide = "));
  }

  /** What src/main/java/shop holds at the end, by the files' names. */
  public static Map<String, String> mainSources() {
    return Map.of(
        "OrderService.java", fixedService(),
        "Support.java", source("Support"),
        "Server.java", source("Server"));
  }

  /** A class that the page shows whole. */
  public static String source(String name) {
    return PAGE.block("java", "class " + name + " {");
  }
}
