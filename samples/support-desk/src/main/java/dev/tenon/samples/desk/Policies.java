package dev.tenon.samples.desk;

import dev.tenon.annotations.Tool;

/** The branch for questions that need no database. */
final class Policies {
  private Policies() {}

  /**
   * Says how long delivery takes.
   *
   * @param question the customer's question
   */
  @Tool(readOnly = true)
  static String delivery(String question) {
    return "Delivery takes two to four working days, and is free from 50 euros.";
  }
}
