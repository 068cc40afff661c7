package dev.tenon.eval;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;

/** What is being evaluated. It stops when its thread is interrupted. */
@FunctionalInterface
interface Answerer {
  Attempt ask(String question) throws InterruptedException;

  static Answerer of(Agent agent) {
    return question -> {
      Outcome outcome = agent.run(question);
      return outcome.isAnswered()
          ? Attempt.answered(outcome.text(), Steps.of(outcome))
          : Attempt.failed(outcome.status() + ": " + outcome.reason(), Steps.of(outcome));
    };
  }
}
