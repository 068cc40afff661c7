package dev.tenon.local;

import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The grammar of a reply. Where tools are offered, the model writes in words until it opens a call,
 * and from there on it can write only calls that fit the tools' schemas.
 */
final class CallGrammar {
  private static final String ANY_ARGUMENTS = "{\"type\":\"object\"}";

  private CallGrammar() {}

  /** Empty where the reply is free. */
  static String of(ChatRequest request, CallForm form) {
    Optional<String> answer = SchemaGrammar.ofFirst(request.replySchemas(), "answer");
    if (request.tools().isEmpty()) {
      return answer.map(rules -> "root ::= answer\n" + rules).orElse("");
    }
    return answer
            .map(rules -> "root ::= answer | (answer gap)? opener calls\n" + rules)
            .orElse("root ::= free\n")
        + ("opener ::= " + Gbnf.literal(form.opener) + "\n")
        + "gap ::= [ \\n]?\n"
        + form.rules()
        + call(request.tools());
  }

  private static String call(List<ToolSpec> tools) {
    StringBuilder rules = new StringBuilder();
    List<String> choices = new ArrayList<>();
    for (ToolSpec tool : tools) {
      String arguments = "tool" + choices.size();
      rules.append(
          SchemaGrammar.ofFirst(List.of(tool.inputSchema(), ANY_ARGUMENTS), arguments)
              .orElseThrow());
      choices.add(Gbnf.literal(Json.quote(tool.name()) + ", \"arguments\": ") + " " + arguments);
    }
    return "call ::= %s %s \"}\"\n%s"
        .formatted(Gbnf.literal("{\"name\": "), Gbnf.anyOf(choices), rules);
  }

  /**
   * Any text, and calls if the opener comes. Rule {@code freeN} is for text that ends in the
   * opener's first N characters. Only the first of them is a {@code <}.
   */
  static String textUntil(String opener) {
    StringBuilder rules = new StringBuilder("free ::= \"\" | \"<\" free1 | [^<] free\n");
    for (int i = 1; i < opener.length(); i++) {
      rules.append(
          "free%s ::= \"\" | \"<\" free1 | [^<%s] free | [%2$s] %s\n"
              .formatted(
                  i,
                  Gbnf.character(opener.charAt(i)),
                  i + 1 < opener.length() ? "free" + (i + 1) : "calls"));
    }
    return rules.toString();
  }
}
