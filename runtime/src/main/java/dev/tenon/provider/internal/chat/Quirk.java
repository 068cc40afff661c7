package dev.tenon.provider.internal.chat;

import java.util.List;
import java.util.stream.Stream;

/**
 * A way in which a server departs from what most Chat Completions servers do. Any vendor may be
 * behind a gateway, so some quirks are also learned from the words of a refusal.
 */
public enum Quirk {
  /** Strict mode, a reply schema beside tools, and short ids. */
  OPENAI_RULES,
  /**
   * {@code random_seed}, a reply schema that is always strict, and own parts for PDFs and audio.
   */
  MISTRAL_RULES,
  /** Schemas become llama.cpp grammars. */
  GRAMMARS,
  /** The model is shown only the types, enums and descriptions of a tool's schema. */
  DROPS_TOOL_CONSTRAINTS,
  /** Parallel calls must be asked for. */
  PARALLEL_ON_REQUEST,
  /** Llama 3 is served with Meta's template, which takes one call in a message. */
  META_TEMPLATES,
  /** Calls with no text have null for content. Many chat templates can join only a string. */
  NULL_BESIDE_CALLS,
  /** A message has one call at most, whatever the model. */
  ONE_CALL_EACH("single tool-call"),
  /** A message with calls must have {@code reasoning_content}, even an empty one. */
  CALLS_NEED_REASONING("reasoning_content is missing", "missing `reasoning_content", "passed back"),
  /** It sends reasoning, but does not take it back. */
  TAKES_NO_REASONING("reasoning_content", "reasoning_details", ".reasoning", "'reasoning'"),
  /** The limit on output is {@code max_completion_tokens}. */
  COMPLETION_TOKENS("max_completion_tokens"),
  /** A stream's usage cannot be asked for. */
  NO_STREAM_OPTIONS("stream_options", "include_usage"),
  /** Not even the default choice of tool can be named. */
  NO_TOOL_CHOICE("tool_choice"),
  /** The system text must be a part of the first user message. */
  NO_SYSTEM_ROLE("system role", "system message", "developer instruction", "roles must alternate"),
  /** No user message comes straight after a tool's. */
  NO_USER_AFTER_TOOL("after role 'tool'"),
  /** A result names its tool. */
  NAMED_RESULTS("function_response.name"),
  /** A call's id is nine letters and digits. */
  NINE_CHARACTER_IDS("length of 9", "length 9", "9 alphanumeric"),
  /** Parameters have names that Anthropic takes. */
  PLAIN_PARAMETERS("property keys should match");

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it immutable.
  private final List<String> signs;

  Quirk(String... signs) {
    this.signs = List.of(signs);
  }

  /** The quirks that an error, in lower case, hints at. The likeliest comes first. */
  static Stream<Quirk> shownBy(String error) {
    return Stream.of(values()).filter(quirk -> quirk.signs.stream().anyMatch(error::contains));
  }
}
