package dev.tenon.agent.rewoo;

import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.read.Proposal;
import dev.tenon.internal.Texts;

/**
 * How much of the language a planner is offered, and how much of it is read.
 *
 * @param offersFull false for the plain form, which has only calls and references
 * @param readsFull true even for a planner that is offered the plain form, but in {@link #FIRST}
 * @param mayAnswer false if the application has told the solver how to answer
 */
record PlanForm(boolean offersFull, boolean readsFull, boolean mayAnswer) {
  /** That of release 0.1.0. */
  static final PlanForm FIRST = new PlanForm(false, false, false);

  private static final String STEPS =
      """
      A plan can also compute. "#{...}" holds an expression over results in CEL's syntax, as in \
      "#{E1.total * 0.1}". Alone it keeps its type; inside a text it is inserted. It must name a step or item. It has only: \
      'text', [1, 2], {'key': 1}, + - * / %, comparisons, && || !, a ? b : c, x in list, size(v), round(x, 2), \
      int(x), number(x), string(x), text.contains(t), startsWith, endsWith, lowerAscii(), split(', '), \
      replace(a, b), substring(from, to), range(n), list.flatten(), list.distinct(), \
      date('2030-01-31') + duration('3d'), timestamp(t), (a - b).getDays(), list.sum(), list.join(', '), \
      list.filter(x, test) and likewise map, exists, all, minBy, maxBy and sortBy. It has no clock.
      - "forEach": "#{E1.filter(o, o.late)}" runs a step for each item, which its input calls item, \
      as in "#{item.id}". The step's result is the list of results.
      - "when": "#{size(E2) > 0}" skips a step, or an item, if it is false. A skipped step is null, \
      so test that before you use it: "#{E3 == null ? 0 : E3.total}".
      - To get a value out of free text, give a step "extract", a JSON Schema, in place of "tool". \
      A model that sees only that step's plan and input finds it: {"id": "E4", "plan": "The price that is offered", \
      "extract": {"type": "number"}, "input": "#E3.body"}""";
  private static final String ANSWER =
      """
      - If expressions can give the whole reply to the user, put it after the steps, and nobody will read the results: \
      "answer": "#{size(E2)} orders are late." Leave it out if the results need reading or judging.""";

  /** What the planner's prompt has for {@code {expressions}}. */
  String lesson(Run run) {
    if (!offersFull || run.tools().isEmpty()) {
      return "";
    }
    return mayAnswer ? Texts.paragraphs(STEPS + "\n" + ANSWER, typed(run)) : STEPS;
  }

  /**
   * The plan without an answer that must not be used. One that was not asked for, and draws on no
   * result, is the planner's guess.
   */
  Proposal taken(Proposal read) {
    return new Proposal(
        read.steps(),
        read.answer().filter(it -> mayAnswer && (offersFull || !it.names().isEmpty())),
        read.faults());
  }

  private static String typed(Run run) {
    return run.answerForm().isEmpty() ? "" : "If you give an \"answer\": " + run.answerForm();
  }
}
