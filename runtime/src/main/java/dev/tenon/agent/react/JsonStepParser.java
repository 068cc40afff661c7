package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.NamedTool;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.LooseJson.Members;
import dev.tenon.internal.Names;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the JSON dialect, key by key, since keys may repeat. The first action counts, and whatever
 * follows it, such as an invented observation and answer, is dropped.
 */
final class JsonStepParser extends WrittenParser {
  static final JsonStepParser INSTANCE = new JsonStepParser();

  private static final Set<String> ACTION_KEYS =
      Set.of("action", "tool", "toolname", "name", "function", "toolcall", "functioncall");
  private static final Set<String> INPUT_KEYS = Set.copyOf(NamedTool.INPUT_KEYS);
  private static final Set<String> ANSWER_KEYS = Set.of("finalanswer", "answer");
  private static final Set<String> STEP_ENDS = Set.of("observation", "finalanswer", "action");
  private static final Set<String> ASIDES = Set.of("thought", "question", "type");
  private static final Set<String> CALL_ASIDES = Set.of("thought", "type", "id", "callid", "index");
  private static final int MOST_MEMBERS = 200;
  private static final Pattern ANSWER_START =
      Pattern.compile("\"final_?answer\"\\s*+:\\s*+\"", Pattern.CASE_INSENSITIVE);

  private JsonStepParser() {}

  /**
   * Whether the object is a name and an input, with nothing beside them such as a tool's definition
   * or the record of a past call has.
   */
  static boolean isOnlyCall(String object) {
    List<Member> own =
        LooseJson.membersOf(object).stream()
            .filter(
                member -> is(member, INPUT_KEYS) || !(member.isNull() || is(member, CALL_ASIDES)))
            .toList();
    Optional<Member> action = find(own, ACTION_KEYS);
    return own.size() == 1
        ? action.filter(wrapper -> isOnlyCall(wrapper.json())).isPresent()
        : own.size() == 2
            && action.isPresent()
            && own.stream().anyMatch(one -> is(one, INPUT_KEYS));
  }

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
  String answerIn(String text) {
    Matcher start = ANSWER_START.matcher(text);
    boolean answers =
        start.find()
            && read(text.substring(0, start.end()) + "-\"}", List.of()).orElse(null)
                instanceof Decision.Finish;
    return answers ? LooseJson.stringSoFar(text, start.end() - 1).strip() : "";
  }

  private Optional<Decision> step(Members members, List<ToolSpec> tools) {
    List<Member> all = members.list();
    String thought = find(all, Set.of("thought")).map(Member::text).orElse("");
    boolean hasInput = find(all, INPUT_KEYS).isPresent();
    for (int i = 0; i < all.size(); i++) {
      Member member = all.get(i);
      boolean namesAction = is(member, ACTION_KEYS);
      if ((namesAction || member.key().isEmpty()) && member.isObject()) {
        // The call is wrapped, and its input may be inside the wrapper or beside it.
        List<Member> unwrapped = new ArrayList<>(all.subList(0, i));
        unwrapped.addAll(LooseJson.membersOf(member.json()));
        unwrapped.addAll(all.subList(i + 1, all.size()));
        return unwrapped.size() > MOST_MEMBERS
            ? Optional.empty()
            : step(new Members(unwrapped, members.whole()), tools);
      }
      if (namesAction
          && (hasInput || !isData(member, tools))
          && !isNoAction(ActionLine.name(member.text()), tools)) {
        return Optional.of(action(thought, members, i, tools));
      }
    }
    Optional<Decision> finish =
        find(all, ANSWER_KEYS).map(answer -> finish(thought, answer.text()));
    return finish.isPresent() || members.whole()
        ? finish
        : Optional.of(fault("Your JSON is broken."));
  }

  private Decision action(String thought, Members members, int index, List<ToolSpec> tools) {
    List<Member> all = members.list();
    int end = index + 1;
    // Where the input comes late, it still belongs to this action unless another stands between.
    while (end < all.size() && !(is(all.get(end), STEP_ENDS) && !all.get(end).isNull())) {
      end++;
    }
    List<Member> own = all.subList(0, end);
    Optional<Member> input =
        find(all.subList(index, end), INPUT_KEYS).or(() -> find(own, INPUT_KEYS));
    if (input.isEmpty() && end == all.size() && !members.whole()) {
      return fault("Your JSON is broken.");
    }
    String written = all.get(index).text();
    if (isFinish(written, tools)) {
      return finish(thought, input.or(() -> find(all, ANSWER_KEYS)).map(Member::text).orElse(""));
    }
    List<ActionLine.Call> inline = ActionLine.calls(written, 0);
    if (input.isEmpty() && !inline.isEmpty()) {
      return action(thought, inline.get(0).toToolCall(tools));
    }
    NamedTool tool = NamedTool.among(tools, written.strip());
    List<Member> others = new ArrayList<>(own);
    others.remove(index);
    ToolCall call =
        tool.callWithJson(input.map(Member::json).orElseGet(() -> beside(others, tool)));
    others.removeIf(other -> isAside(other) || other.equals(all.get(index)));
    return tool.misplaced(others, call).map(this::fault).orElseGet(() -> action(thought, call));
  }

  /** The model sees the step again in the form that the prompt asks for. */
  private static Decision action(String thought, ToolCall call) {
    String input = LooseJson.whole(call.arguments()).orElse(Json.quote(call.arguments()));
    String said =
        "{\"Thought\":%s,\"Action\":%s,\"ActionInput\":%s}"
            .formatted(Json.quote(thought), Json.quote(call.name()), input);
    return Decision.action(thought, List.of(call), Message.assistant(said));
  }

  /** Arguments that stand beside the action, in place of inside an input. */
  private static String beside(List<Member> members, NamedTool tool) {
    List<String> parameters = tool.input().propertyNames();
    return LooseJson.object(
        members.stream()
            .filter(member -> parameters.contains(member.key()) || !isAside(member))
            .toList());
  }

  /** Anything may have a name. Without an input, it is a call's only if it is a tool's. */
  private static boolean isData(Member member, List<ToolSpec> tools) {
    return member.key().equals("name") && !NamedTool.among(tools, member.text()).exists();
  }

  private static boolean isAside(Member member) {
    return Stream.of(ASIDES, INPUT_KEYS, STEP_ENDS).anyMatch(keys -> is(member, keys));
  }

  private static Optional<Member> find(List<Member> members, Set<String> keys) {
    return members.stream().filter(member -> is(member, keys) && !member.isNull()).findFirst();
  }

  private static boolean is(Member member, Set<String> keys) {
    return keys.contains(Names.fold(member.key()));
  }
}
