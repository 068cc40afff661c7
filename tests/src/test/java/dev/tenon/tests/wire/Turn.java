package dev.tenon.tests.wire;

import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.stream.Stream;

/** A scripted reply, in no format's words. */
record Turn(String text, List<ToolCall> calls, boolean cutOff) {
  /** Single quotes stand for double ones. */
  static Turn says(String text) {
    return new Turn(text.replace('\'', '"'), List.of(), false);
  }

  /** Calls, each written as its tool's name, a space and its arguments. All have the same id. */
  static Turn calls(String... calls) {
    return new Turn(
        "",
        Stream.of(calls)
            .map(call -> call.split(" ", 2))
            .map(parts -> ToolCall.of("same", parts[0], parts[1].replace('\'', '"')))
            .toList(),
        false);
  }

  Turn thenIsCutOff() {
    return new Turn(text, calls, true);
  }
}
