package dev.tenon.benchmarks.accuracy;

import dev.tenon.annotations.Tool;

/** CLINC150's ten domains as branches. Each answers with its own name, so a route can be scored. */
public final class Domains {
  /** Bank accounts, balances, bills, transfers, checks and fraud. */
  @Tool(readOnly = true)
  public String banking(String request) {
    return "banking";
  }

  /** Credit cards, their limits, fees and rewards, and credit scores. */
  @Tool(readOnly = true, name = "credit_cards")
  public String creditCards(String request) {
    return "credit_cards";
  }

  /** Food, recipes, cooking, nutrition, restaurants and table reservations. */
  @Tool(readOnly = true, name = "kitchen_and_dining")
  public String kitchenAndDining(String request) {
    return "kitchen_and_dining";
  }

  /** Music, shopping lists, to-do lists, reminders, calendars, orders and smart devices. */
  @Tool(readOnly = true)
  public String home(String request) {
    return "home";
  }

  /** Cars, gas, oil, tires, traffic, directions and rides. */
  @Tool(readOnly = true, name = "auto_and_commute")
  public String autoAndCommute(String request) {
    return "auto_and_commute";
  }

  /** Flights, hotels, luggage, visas, foreign countries and translation. */
  @Tool(readOnly = true)
  public String travel(String request) {
    return "travel";
  }

  /** Weather, time, dates, alarms, timers, calls, texts, sums, spelling and dice. */
  @Tool(readOnly = true)
  public String utility(String request) {
    return "utility";
  }

  /** Jobs, pay, taxes, insurance, days off and meetings. */
  @Tool(readOnly = true)
  public String work(String request) {
    return "work";
  }

  /** Greetings, thanks, jokes, fun facts and questions about the assistant itself. */
  @Tool(readOnly = true, name = "small_talk")
  public String smallTalk(String request) {
    return "small_talk";
  }

  /**
   * The assistant's settings, such as its voice, language and names, and yes, no, cancel or repeat.
   */
  @Tool(readOnly = true)
  public String meta(String request) {
    return "meta";
  }
}
