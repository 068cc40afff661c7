package dev.tenon.samples.ownloop;

import dev.tenon.annotations.Tool;

/** Things that models are bad at. */
final class Words {
  private Words() {}

  /** Counts how often a letter occurs in a word. */
  @Tool(readOnly = true)
  static long countLetter(String word, char letter) {
    if (!Character.isLetter(letter)) {
      throw new IllegalArgumentException(letter + " is not a letter");
    }
    return word.chars()
        .filter(c -> Character.toLowerCase(c) == Character.toLowerCase(letter))
        .count();
  }

  /** Spells a word backwards. */
  @Tool(readOnly = true)
  static String reverse(String word) {
    return new StringBuilder(word).reverse().toString();
  }
}
