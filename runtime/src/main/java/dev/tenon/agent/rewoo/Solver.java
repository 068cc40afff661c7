package dev.tenon.agent.rewoo;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.agent.internal.text.Marker;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.run.Evidence;
import dev.tenon.agent.rewoo.run.Report;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatRequest;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has the model answer from the evidence.
 *
 * @param reasons whether the prompt asks for reasoning, and then for a label before the answer
 */
record Solver(PromptTemplate prompt, String instructions, boolean reasons, RequestEditor editor) {
  static final String PROMPT =
      """
      These steps were taken for the request below:

      {plan}

      Request: {task}

      Think step by step before you conclude. If the evidence is not enough, say so. \
      End with "Final Answer:" and your answer to the user.""";

  private static final Pattern ONLY_STEPS =
      Pattern.compile("#%s(?:(?:[, ]|and)++#%1$s)*+\\.?".formatted(Template.STEP));

  /** With {@code inBrief}, the model gets long results whole only once it has asked for that. */
  String solve(Run run, Evidence evidence, boolean inBrief) {
    ChatRequest request = request(run, evidence, inBrief);
    for (int attempt = 1; attempt <= run.replyAttempts(); attempt++) {
      String reply = run.askForAnswer("solve", request, this::answerSoFar).text();
      String text = ThinkBlocks.strip(reply);
      String answer = labelIn(text).map(Marker::value).orElse(text);
      if (inBrief && answer.contains(Report.SHOW_ALL)) {
        return solve(run, evidence, /* inBrief= */ false);
      } else if (!answer.isEmpty() && !onlyNamesSteps(answer, evidence)) {
        return answer;
      }
      String advice =
          answer.isEmpty()
              ? "Your reply was empty. Give the answer."
              : "The user cannot see the steps. Give the answer itself.";
      request = request.followedBy(Prompts.correction(reply, advice));
    }
    throw run.fail(Status.UNUSABLE_REPLY, "The solver's replies were empty, or only named steps.");
  }

  /** A result may really be such a text, as a ticket's number is. */
  private static boolean onlyNamesSteps(String answer, Evidence evidence) {
    return !evidence.isEmpty()
        && ONLY_STEPS.matcher(answer).matches()
        && !evidence.anyResultHas(answer.split("[, .]", 2)[0]);
  }

  private ChatRequest request(Run run, Evidence evidence, boolean inBrief) {
    Report report = new Report(evidence);
    String steps =
        evidence.isEmpty()
            ? "(None: the request needs no tool, so answer from what you know.)"
            : editor.evidence(() -> report.forSolver(inBrief), report::results);
    String system = Texts.paragraphs(run.instructions(), run.answerForm(), instructions);
    String user = prompt.render(Map.of("plan", steps, "task", run.input()));
    return editor.solve(
        ChatRequest.of(Prompts.opening(system, Prompts.withoutCalls(run.history()), user)), run);
  }

  private String answerSoFar(String replySoFar) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    String answer = labelIn(text).map(Marker::valueSoFar).orElse(reasons ? "" : text);
    Matcher steps = ONLY_STEPS.matcher(answer);
    boolean mayBeNoAnswer =
        Report.SHOW_ALL.startsWith(answer)
            || answer.startsWith(Report.SHOW_ALL)
            || steps.matches()
            || steps.hitEnd();
    return mayBeNoAnswer ? "" : answer;
  }

  private Optional<Marker> labelIn(String text) {
    return reasons ? Marker.finalAnswerIn(text) : Optional.empty();
  }
}
