package dev.tenon.samples.desk;

import dev.tenon.annotations.Tool;

/** The branches for questions that need no database. */
final class Policies {
  private Policies() {}

  /**
   * Gives the opening hours.
   *
   * @param question the customer's question
   */
  @Tool(
      name = "opening_hours",
      readOnly = true,
      examples = {
        "When are you open?",
        "What time do you close today?",
        "What are your opening hours?",
        "Is the shop open on Sundays?",
        "How early can I come by in the morning?",
        "Are you still open at seven in the evening?",
        "Which days are you closed?",
        "Can I visit the store at the weekend?"
      })
  static String openingHours(String question) {
    return "The shop is open from nine to six, Monday to Saturday.";
  }

  /**
   * Says what the desk can help with.
   *
   * @param question the customer's question
   */
  @Tool(name = "general_help", readOnly = true)
  static String generalHelp(String question) {
    return "I can look an order up, refund it, or tell you when the shop is open.";
  }
}
