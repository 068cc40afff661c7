package dev.tenon.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.react.OutputParser;
import dev.tenon.model.Message;

/**
 * A model that is stuck writes the same again and again. The input is {@code start~middle~end}, and
 * every parser gets it with the middle repeated to 100,000 characters. A parser that recurses then
 * overflows its stack, and one that takes quadratic time runs into the fuzzer's limit.
 */
public final class Repeats {
  private static final int LENGTH = 100_000;

  private Repeats() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = new String(input, UTF_8).split("~", 3);
    if (parts.length < 3 || parts[1].isEmpty()) {
      return;
    }
    String text = parts[0] + parts[1].repeat(LENGTH / parts[1].length()) + parts[2];
    for (OutputParser parser : Replies.PARSERS) {
      parser.parse(Message.assistant(text), Replies.TOOLS);
      parser.answerSoFar(text);
    }
    Plans.run(text, new Office("5"));
    Expressions.fuzzerTestOneInput(text.getBytes(UTF_8));
    Routes.choose(text);
    PromptTemplate.of(text);
    Arguments.call(ArgumentsToolset.of(), "plain", "{\"value\":" + text + "}");
  }
}
