package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.tenon.agent.PromptTemplate;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The input is a prompt template, then text that is escaped into one, and then a value. */
public final class Templates {
  private Templates() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    PromptTemplate template = PromptTemplate.of(text);
    for (String name : template.variables()) {
      check(text.contains("{" + name + "}"), "a variable was written", name);
    }
    String rendered =
        template.render(template.variables().stream().collect(toMap(name -> name, name -> name)));
    checkEqual(withoutBraces(rendered), withoutBraces(text), "only braces are syntax");
    check(accepts(template) == template.variables().equals(Set.of("tools")), "a check is exact");

    String escaped = text.replace("{", "{{").replace("}", "}}");
    checkEqual(
        PromptTemplate.of(escaped + "{a}" + escaped + "{b}").render(Map.of("a", text, "b", "")),
        text.repeat(3),
        "doubled braces are text, and a value is not scanned");
  }

  private static boolean accepts(PromptTemplate template) {
    try {
      template.checked("prompt", List.of("tools"), List.of());
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  private static String withoutBraces(String text) {
    return text.replace("{", "").replace("}", "");
  }
}
