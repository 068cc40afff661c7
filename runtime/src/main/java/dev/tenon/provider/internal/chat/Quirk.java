package dev.tenon.provider.internal.chat;

/** A way in which a server departs from what most Chat Completions servers do. */
public enum Quirk {
  /** Strict mode, a reply schema beside tools, {@code max_completion_tokens}, and short ids. */
  OPENAI_RULES,
  /** Ids of nine characters, {@code random_seed}, and no user message straight after a tool's. */
  MISTRAL_RULES,
  /** Schemas become llama.cpp grammars. */
  GRAMMARS,
  /** The model is shown only the types, enums and descriptions of a tool's schema. */
  DROPS_TOOL_CONSTRAINTS,
  /** Parallel calls must be asked for. */
  PARALLEL_ON_REQUEST,
  /** Llama 3 is served with Meta's template, which takes one call in a message. */
  META_TEMPLATES,
  /** A message with calls must have {@code reasoning_content}, even an empty one. */
  CALLS_NEED_REASONING,
  /** It sends reasoning, but does not need it back. */
  TAKES_NO_REASONING
}
