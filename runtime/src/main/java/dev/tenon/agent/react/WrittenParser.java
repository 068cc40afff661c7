package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.NamedTool;
import dev.tenon.internal.Names;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A parser of steps that are written in the reply's text, outside any think block. */
abstract class WrittenParser implements OutputParser {
  /** The step that this text holds, or empty if it holds nothing like one. */
  abstract Optional<Decision> read(String text, List<ToolSpec> tools);

  /** The part of this unfinished text that is certain to be answer. */
  abstract String answerIn(String textSoFar);

  /** Says what a reply should look like. */
  abstract String form();

  /** The reply, with no tag of this dialect's own left to be taken for a think block. */
  String withOwnThoughts(String reply) {
    return reply;
  }

  @Override
  public final Decision parse(Message reply, List<ToolSpec> tools) {
    ThinkBlocks.Split split = ThinkBlocks.split(withOwnThoughts(reply.text()));
    if (split.visible().isEmpty()) {
      // Some models put their whole turn inside the block. An answer there may be only a guess.
      return read(split.hidden(), tools)
          .filter(decision -> decision instanceof Decision.Action)
          .orElseGet(() -> fault("Your reply was empty."));
    }
    return read(split.visible(), tools)
        .orElseGet(() -> fault("Your reply has neither an action nor an answer."));
  }

  @Override
  public final String answerSoFar(String replySoFar) {
    return answerIn(ThinkBlocks.stripSoFar(withOwnThoughts(replySoFar)));
  }

  final Decision fault(String what) {
    return Decision.fault(what + " " + form());
  }

  final Decision finish(String thought, String answer) {
    return answer.isBlank()
        ? fault("Your answer was empty.")
        : Decision.finish(thought, answer.strip());
  }

  /** Whether this is what models write as the action when they want none. */
  static boolean isNoAction(String name, List<ToolSpec> tools) {
    return isWord(name, tools, Set.of("", "none", "null", "n/a", "noaction", "nothing"));
  }

  /** Whether this is the name under which some prompts have the answer given as an action. */
  static boolean isFinish(String name, List<ToolSpec> tools) {
    return isWord(name, tools, Set.of("finish", "finalanswer"));
  }

  private static boolean isWord(String name, List<ToolSpec> tools, Set<String> words) {
    // Dashes alone stand for no word.
    return words.contains(Names.fold(name).replaceAll("[-_ ]", ""))
        && !NamedTool.among(tools, name).exists();
  }
}
