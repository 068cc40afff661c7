package dev.tenon.agent.react;

import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Loop;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Ask, act, observe, and again. */
record ReActLoop(Supplier<Dialect> dialects, boolean failOnToolError) implements Loop {
  private static final int MAX_REFUSED_TURNS = 5;

  @Override
  public String answer(Run run) {
    Dialect dialect = dialects.get();
    RequestEditor.Turns editor = dialect.turns(run);
    ChatRequest request = editor.first(dialect.open(run));
    List<Message> steps = new ArrayList<>();
    String lastResult = null;
    int faults = 0;
    int refusedTurns = 0;
    for (int turn = 1; ; turn++) {
      Message reply = run.askForAnswer("model", request, dialect.filter(run)).message();
      Decision decision = dialect.read(reply, request, run, turn);
      run.note(Note.Kind.THOUGHT, decision.thought());

      if (decision instanceof Decision.Action action) {
        List<Observation> observations = run.callAll(action.calls(), seen -> check(run, seen));
        List<Message> step = dialect.stepFormatter().format(action, observations);
        request = editor.next(request.followedBy(step), action.thought(), observations);
        steps.addAll(step);
        faults = 0;
        refusedTurns =
            observations.stream().allMatch(ReActLoop::isModelsMistake) ? refusedTurns + 1 : 0;
        for (Observation seen : observations) {
          if (refusedTurns >= MAX_REFUSED_TURNS) {
            String reason = "The model's calls keep being refused. " + seen.result().text();
            throw run.fail(Status.UNUSABLE_REPLY, reason);
          } else if (seen.isAnswer()) {
            return finish(run, dialect, steps, seen.result().text());
          }
          lastResult = seen.result().isError() ? null : seen.result().text();
        }
      } else if (decision instanceof Decision.Finish finish) {
        Optional<String> objection = run.objection(finish.answer());
        if (objection.isEmpty()) {
          return finish(run, dialect, steps, finish.answer());
        }
        request = request.followedBy(Prompts.correction(reply.text(), objection.get()));
      } else if (decision instanceof Decision.FinishWithLastResult && lastResult != null) {
        return finish(run, dialect, steps, lastResult);
      } else if (decision instanceof Decision.Decline) {
        throw run.fail(
            Status.DECLINED, ("The model cannot do this. " + decision.thought()).strip());
      } else {
        String feedback =
            decision instanceof Decision.Fault fault
                ? fault.feedback()
                : "There is no result to answer with. Give the answer.";
        if (++faults >= run.replyAttempts()) {
          throw run.fail(Status.UNUSABLE_REPLY, "The model's reply could not be used. " + feedback);
        }
        run.note(Note.Kind.CORRECTION, feedback);
        request = request.followedBy(Prompts.correction(reply.text(), feedback));
      }
    }
  }

  private void check(Run run, Observation seen) {
    ToolResult result = seen.result();
    boolean denied = result.failure().orElse(null) == Failure.DENIED;
    if (failOnToolError && result.isError() && !denied && !isModelsMistake(seen)) {
      throw run.fail(Status.TOOL_FAILED, result.text(), result.cause().orElse(null));
    }
  }

  private static String finish(Run run, Dialect dialect, List<Message> steps, String answer) {
    if (dialect.callsNatively()) {
      run.remember(steps);
    }
    return answer;
  }

  private static boolean isModelsMistake(Observation seen) {
    Failure failure = seen.result().failure().orElse(null);
    return failure == Failure.UNKNOWN_TOOL || failure == Failure.BAD_ARGUMENTS;
  }
}
