package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.WrittenArguments;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.LooseJson.Members;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON dialect, key by key, since keys may repeat. The first action counts, and whatever
 * follows it, such as an invented observation and answer, is dropped.
 */
final class JsonStepParser extends WrittenParser {
  private static final Set<String> ACTION_KEYS =
      Set.of("action", "tool", "toolname", "name", "function", "toolcall", "functioncall");
  private static final Set<String> INPUT_KEYS =
      Set.of("actioninput", "toolinput", "input", "arguments", "args", "parameters", "params");
  private static final Set<String> ANSWER_KEYS = Set.of("finalanswer", "answer");
  private static final Set<String> STEP_ENDS = Set.of("observation", "finalanswer", "action");
  private static final Set<String> ASIDES = Set.of("thought", "question", "type");
  private static final Pattern ANSWER_START =
      Pattern.compile("\"final_?answer\"\\s*+:\\s*+\"", Pattern.CASE_INSENSITIVE);

  @Override
  String form() {
    return "Reply with one JSON object: {\"Thought\": \"...\", \"Action\": \"a tool's name\","
        + " \"ActionInput\": {...}} to use a tool, or {\"Thought\": \"...\", \"FinalAnswer\": \"...\"}.";
  }

  @Override
  Optional<Decision> read(String text, List<ToolSpec> tools) {
    for (int start : LooseJson.openings(text)) {
      Optional<Decision> step = step(LooseJson.members(text, start), tools);
      if (step.isPresent()) {
        return step;
      }
    }
    return Optional.empty();
  }

  @Override
  public String answerSoFar(String replySoFar) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    Matcher start = ANSWER_START.matcher(text);
    boolean answers =
        start.find()
            && read(text.substring(0, start.end()) + "-\"}", List.of()).orElse(null)
                instanceof Decision.Finish;
    return answers ? LooseJson.stringSoFar(text, start.end() - 1).strip() : "";
  }

  private Optional<Decision> step(Members members, List<ToolSpec> tools) {
    List<Member> all = members.list();
    String thought = find(all, Set.of("thought")).map(JsonStepParser::textOf).orElse("");
    boolean hasInput = find(all, INPUT_KEYS).isPresent();
    for (int i = 0; i < all.size(); i++) {
      Member member = all.get(i);
      boolean namesAction = is(member, ACTION_KEYS);
      if ((namesAction || member.key().isEmpty()) && member.json().startsWith("{")) {
        // The call is wrapped, and its input may be inside the wrapper or beside it.
        List<Member> unwrapped = new ArrayList<>(all.subList(0, i));
        unwrapped.addAll(LooseJson.members(member.json(), 0).list());
        unwrapped.addAll(all.subList(i + 1, all.size()));
        return unwrapped.size() > 200
            ? Optional.empty()
            : step(new Members(unwrapped, members.whole()), tools);
      }
      if (namesAction
          && (hasInput || !isData(member, tools))
          && !isNoAction(ActionLine.name(textOf(member)), tools)) {
        return Optional.of(action(thought, members, i, tools));
      }
    }
    Optional<Decision> finish =
        find(all, ANSWER_KEYS).map(answer -> finish(thought, textOf(answer)));
    return finish.isPresent() || members.whole()
        ? finish
        : Optional.of(fault("Your JSON is broken."));
  }

  private Decision action(String thought, Members members, int index, List<ToolSpec> tools) {
    List<Member> all = members.list();
    int end = index + 1;
    // Where the input comes late, it still belongs to this action unless another stands between.
    while (end < all.size()
        && !(is(all.get(end), STEP_ENDS) && !all.get(end).json().equals("null"))) {
      end++;
    }
    List<Member> own = all.subList(0, end);
    Optional<Member> input =
        find(all.subList(index, end), INPUT_KEYS).or(() -> find(own, INPUT_KEYS));
    if (input.isEmpty() && end == all.size() && !members.whole()) {
      return fault("Your JSON is broken.");
    }
    String written = textOf(all.get(index));
    if (isFinish(written, tools)) {
      return finish(
          thought, input.or(() -> find(all, ANSWER_KEYS)).map(JsonStepParser::textOf).orElse(""));
    }
    List<ActionLine.Call> inline = ActionLine.calls(written, 0);
    ToolCall call;
    if (input.isEmpty() && !inline.isEmpty()) {
      call = inline.get(0).toToolCall(tools);
    } else {
      String name = WrittenArguments.toolName(written.strip(), tools);
      ToolSpec tool = WrittenArguments.find(name, tools);
      String json = input.map(Member::json).orElseGet(() -> beside(own, index, tool));
      call = ToolCall.of(name, WrittenArguments.fromJson(json, tool));
      List<Member> others =
          own.stream().filter(other -> !isAside(other) && !other.equals(all.get(index))).toList();
      Optional<String> misplaced = WrittenArguments.misplaced(others, call.arguments(), tool);
      if (misplaced.isPresent()) {
        return fault(misplaced.get());
      }
    }
    String said =
        LooseJson.object(
            List.of(
                new Member("Thought", Json.quote(thought)),
                new Member("Action", Json.quote(call.name())),
                new Member(
                    "ActionInput",
                    LooseJson.whole(call.arguments()).orElse(Json.quote(call.arguments())))));
    return Decision.action(thought, List.of(call), Message.assistant(said));
  }

  /** Arguments that stand beside the action, in place of inside an input. */
  private static String beside(List<Member> members, int actionIndex, @Nullable ToolSpec tool) {
    List<String> parameters =
        tool == null ? List.of() : Schema.parse(tool.inputSchema()).propertyNames();
    return LooseJson.object(
        IntStream.range(0, members.size())
            .filter(i -> i != actionIndex)
            .mapToObj(members::get)
            .filter(member -> parameters.contains(member.key()) || !isAside(member))
            .toList());
  }

  /** Anything may have a name. Without an input, it is a call's only if it is a tool's. */
  private static boolean isData(Member member, List<ToolSpec> tools) {
    return member.key().equals("name")
        && WrittenArguments.find(WrittenArguments.toolName(textOf(member), tools), tools) == null;
  }

  private static boolean isAside(Member member) {
    return Stream.of(ASIDES, INPUT_KEYS, STEP_ENDS).anyMatch(keys -> is(member, keys));
  }

  private static Optional<Member> find(List<Member> members, Set<String> keys) {
    return members.stream()
        .filter(member -> is(member, keys) && !member.json().equals("null"))
        .findFirst();
  }

  private static boolean is(Member member, Set<String> keys) {
    return keys.contains(Names.fold(member.key()));
  }

  private static String textOf(Member member) {
    return member.json().startsWith("\"") ? Json.parse(member.json()).asText() : member.json();
  }
}
