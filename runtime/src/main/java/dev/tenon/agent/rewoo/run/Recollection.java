package dev.tenon.agent.rewoo.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.check.Flow;
import dev.tenon.agent.rewoo.check.Mark;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The conversation as a planner may read it. A message that holds untrusted text is only named, and
 * a plan can use it by that name as it would a finished step.
 */
final class Recollection {
  private static final int HIGHEST_NUMBER = 9999;
  private static final String STAND_IN =
      "(This message holds untrusted text from %s, so it is not shown. A plan can use it as #%s, a string.)";

  final List<Message> messages = new ArrayList<>();
  final Map<String, Finding> withheld = new LinkedHashMap<>();

  Recollection(Run run) {
    boolean guarded = run.tracking().isPresent();
    for (Message message : Prompts.withoutCalls(run.history())) {
      messages.add(guarded && !message.untrustedSources().isEmpty() ? withhold(message) : message);
    }
  }

  private Message withhold(Message message) {
    String id = "E" + (HIGHEST_NUMBER - withheld.size());
    withheld.put(id, findingOf(id, message));
    String text = STAND_IN.formatted(String.join(", ", message.untrustedSources()), id);
    return switch (message.role()) {
      case SYSTEM -> Message.system(text);
      case USER -> Message.user(text);
      default -> Message.assistant(text);
    };
  }

  private static Finding findingOf(String id, Message message) {
    JsonNode nothing = TextNode.valueOf("");
    Finding finding =
        new Finding(
            new PlanStep(
                id,
                "",
                PlanStep.EXTRACT,
                Optional.of(SchemaDefs.type("string")),
                new Input(nothing, nothing, List.of()),
                Optional.empty(),
                Optional.empty(),
                List.of()));
    Part part = new Part(finding, 0, "");
    part.seen = new Observation(part.call, ToolResult.ofText(message.text()), 0, false, false);
    finding.parts.add(part);
    // The message may hold what other tools gave too, so it counts as a result beside its sources.
    Mark mark = Mark.of("an earlier turn", "", message.untrustedSources());
    finding.flow = new Flow(List.of(), Flow.Approval.NONE, mark);
    finding.ended = true;
    finding.sound = true;
    return finding;
  }
}
