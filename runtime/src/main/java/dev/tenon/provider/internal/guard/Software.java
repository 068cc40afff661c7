package dev.tenon.provider.internal.guard;

import java.util.regex.Pattern;

/** The program that serves a model, where it may leave a part of the prompt out unsaid. */
public enum Software {
  LLAMA_SERVER,
  OLLAMA,
  VLLM,
  /** Unknown, but with a port or a model that llama-server would have, so it is worth asking. */
  LIKELY_LLAMA_SERVER,
  /** Any of these, or a gateway, until a reply shows which. */
  UNKNOWN,
  /** A vendor's service, which refuses a prompt that it cannot take whole. */
  HOSTED;

  private static final Pattern LLAMA_BUILD = Pattern.compile("b\\d+-\\w+");

  boolean isKnown() {
    return this != UNKNOWN && this != LIKELY_LLAMA_SERVER;
  }

  /** The program that puts this {@code system_fingerprint} on its replies. */
  static Software signing(String fingerprint) {
    if (fingerprint.equals("fp_ollama")) {
      return OLLAMA;
    } else if (fingerprint.startsWith("vllm")) {
      return VLLM;
    }
    return LLAMA_BUILD.matcher(fingerprint).matches() ? LLAMA_SERVER : UNKNOWN;
  }
}
