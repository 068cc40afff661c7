package dev.tenon.eval;

/** What a judge is asked. */
enum Metric {
  ACCURACY(
      "AnswerAccuracy",
      """
      Decide whether "answer" agrees with "reference", as a reply to "question". Where there are \
      several references, one is enough. Wording and length do not matter.
      yes: it gives the same facts, numbers and units.
      partly: it gives some of them, and contradicts none.
      no: it is wrong, or does not answer."""),
  RELEVANCE(
      "ContextRelevance",
      """
      Decide whether "tool_results" hold what is needed to answer "question".
      yes: they hold all of it.
      partly: they hold some of it.
      no: they hold none of it."""),
  GROUNDEDNESS(
      "ResponseGroundedness",
      """
      Decide whether "tool_results" support "answer". Use no knowledge of your own.
      yes: each claim is in them, or follows from them.
      partly: some claims are.
      no: none is, or they say otherwise.""");

  private final String configName;
  private final String instructions;

  Metric(String configName, String instructions) {
    this.configName = configName;
    this.instructions = instructions;
  }

  String configName() {
    return configName;
  }

  String instructions() {
    return instructions;
  }
}
