package dev.tenon.provider.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Text that a server can decode. */
final class Unicode {
  private Unicode() {}

  /** Replaces half a surrogate pair, as a careless cut leaves, which would fail the request. */
  static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return new String(text.getBytes(UTF_8), UTF_8);
      }
    }
    return text;
  }
}
