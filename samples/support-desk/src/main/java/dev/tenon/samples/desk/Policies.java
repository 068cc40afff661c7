package dev.tenon.samples.desk;

import dev.tenon.annotations.Tool;

/** The branch for questions that need no database. */
final class Policies {
  private Policies() {}

  /**
   * Gives the opening hours.
   *
   * @param question the customer's question
   */
  @Tool(name = "opening_hours", readOnly = true)
  static String openingHours(String question) {
    return "The shop is open from nine to six, Monday to Saturday.";
  }
}
