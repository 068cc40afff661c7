package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.NamedTool;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Native calls that a server did not recognise, and passed on as text. They run only where they are
 * all that the reply holds, and can be nothing else: the same text may be an example or data.
 */
final class CallsInText {
  /** The tags and tokens that models put around their calls. */
  private static final String WRAPPER =
      "</?[|\\uFF5C]?(?:\\w++:)?(?:tool[_\\u2581]?(?:calls?|use)|function_calls?|python_tag"
          + "|(?:start|end)_(?:action|function_call)|action_(?:start|end)|eo[mt]_id)"
          + "(?:[_\\u2581](?:section_|argument_)?(?:begin|start|end))?[|\\uFF5C]?>"
          + "|\\[TOOL_CALLS]|functools(?=\\[)";

  private static final String FUNCTION =
      "<(?:function=|(?:function|invoke) name=\")([\\w.-]++)\"?>";
  private static final Pattern BETWEEN = pattern("(?:[\\s;,]++|(" + WRAPPER + "))*+");
  private static final Pattern CLOSING = pattern("^</|^<\\w++\\|>|end|eo[mt]_");
  private static final Pattern FUNCTION_START = pattern(FUNCTION);
  private static final Pattern FUNCTION_END = pattern("\\s*+</(?:function|invoke)>");
  private static final Pattern PARAMETER_START = pattern("<parameter(?:=| name=\")");
  private static final Pattern PARAMETER =
      pattern(
          "(?s)\\s*+" + PARAMETER_START.pattern() + "([^\">]++)[^>]*+>\\n?(.*?)\\n?</parameter>");
  private static final Pattern NAME_THEN_OBJECT = pattern("([\\w.-]++)(?:\\[ARGS])?\\s*+(?=\\{)");
  static final Pattern MARKUP =
      pattern(
          "(?<!`)(?:%s|%s|<[|\\uFF5C]DSML|\\bto=functions\\.)|```tool_(?:code|call)"
              .formatted(WRAPPER, FUNCTION));
  private static final Pattern INPUT_KEY =
      pattern("\"(?:arguments|parameters|args|input|action_?input|tool_?input)\":");

  private static final Pattern CODE_SAMPLE = pattern("`{3,}+(?!json|xml|tool)\\w");
  private static final Pattern JSON_FIRST =
      Pattern.compile("(?<tag><tool_call>)?(?:```\\w*+)?\\s*+(?=[{\\[])");

  private final String text;
  private final List<ToolSpec> tools;
  private final boolean startsWithMarkup;
  private final List<ToolCall> calls = new ArrayList<>();
  private boolean certain;
  private int at;

  private CallsInText(String reply, List<ToolSpec> tools) {
    this.text = Fences.unwrap(reply).strip();
    this.tools = tools;
    this.startsWithMarkup = MARKUP.matcher(text).lookingAt();
    this.certain = !CODE_SAMPLE.matcher(reply).lookingAt();
  }

  static CallsInText read(String reply, List<ToolSpec> tools) {
    CallsInText reader = new CallsInText(reply, tools);
    if (!reader.readToEnd()) {
      reader.calls.clear();
    }
    return reader;
  }

  /** What a journal of release 0.1.0 has: one call in JSON, whatever followed its closing tag. */
  static List<ToolCall> asFirstJournaled(String reply, List<ToolSpec> tools) {
    Matcher start = JSON_FIRST.matcher(reply);
    if (!start.lookingAt()) {
      return List.of();
    }
    int end = LooseJson.at(reply, start.end()).map(LooseJson.Value::end).orElse(0);
    boolean closed =
        start.group("tag") != null && reply.substring(end).strip().startsWith("</tool_call>");
    return read(closed ? reply.substring(0, end) : reply, tools).calls.stream().limit(1).toList();
  }

  /** All of the calls, or none if the text holds anything else. */
  List<ToolCall> calls() {
    return calls;
  }

  /** False if they may as well be a sample of code, a tool's definition or a report of a call. */
  boolean areCertain() {
    return certain;
  }

  /** Whether the text has something like a call in it, in a form that can be run or not. */
  static boolean seemsToCall(String text, List<ToolSpec> tools) {
    return hasMarkup(text)
        || tools.stream().anyMatch(tool -> text.contains(tool.name()) && seemsToCall(text, tool));
  }

  /** Python on a line of its own, or the tool's name in JSON with arguments after it. */
  private static boolean seemsToCall(String text, ToolSpec tool) {
    String call = "(?m)^\\[?%1$s\\(.*\\)]?$|\"%1$s\",\\s*+\"(?:arguments|parameters)\"\\s*+:";
    return Pattern.compile(call.formatted(Pattern.quote(tool.name()))).matcher(text).find();
  }

  static boolean hasMarkup(String text) {
    return MARKUP.matcher(text).find();
  }

  private boolean readToEnd() {
    while (true) {
      String wrapper = take(BETWEEN).orElseThrow().group(1);
      // Markup vouches only for what it opens. What follows a call may be its made-up result.
      boolean opened = wrapper != null && !CLOSING.matcher(wrapper).find();
      if (at == text.length()) {
        return true;
      } else if (!function()
          && !json(opened)
          && !(opened && startsWithMarkup && nameThenObject())) {
        return false;
      }
    }
  }

  /** As Qwen's and Llama's: a function's element, with parameters' elements or JSON in it. */
  private boolean function() {
    int start = at;
    NamedTool tool = take(FUNCTION_START).map(this::toolIn).orElse(null);
    if (tool != null) {
      String arguments = object().orElseGet(() -> parameters(tool.input()));
      if (take(FUNCTION_END).isPresent()) {
        return calls.add(tool.callWithJson(arguments));
      }
    }
    at = start;
    return false;
  }

  /** An element's value has no quotes, so only the tool's schema says whether it is text. */
  private String parameters(Schema input) {
    List<Member> members = new ArrayList<>();
    for (Optional<Matcher> next = take(PARAMETER); next.isPresent(); next = take(PARAMETER)) {
      String key = next.get().group(1);
      String value = next.get().group(2);
      certain &= !PARAMETER_START.matcher(value).find(); // One left open swallows the next.
      boolean isText =
          input.property(key).filter(one -> one.types().contains("string")).isPresent();
      Optional<String> json = isText ? Optional.empty() : LooseJson.whole(value);
      members.add(new Member(key, json.orElseGet(() -> Json.quote(value))));
    }
    return LooseJson.object(members);
  }

  /** One call or a list of them. */
  private boolean json(boolean opened) {
    LooseJson.Value value = LooseJson.at(text, at).orElse(null);
    if (value == null || "{[".indexOf(text.charAt(at)) < 0) {
      return false;
    }
    List<String> items =
        value.json().startsWith("[")
            ? LooseJson.membersOf(value.json()).stream().map(Member::json).toList()
            : List.of(value.json());
    if (items.isEmpty() || !items.stream().allMatch(item -> jsonCall(item, opened))) {
      return false;
    }
    at = value.end();
    return true;
  }

  /** With no markup, any JSON may be an answer, so more is asked of it. */
  private boolean jsonCall(String json, boolean opened) {
    if (!json.startsWith("{")
        || !(JsonStepParser.INSTANCE.read(json, tools).orElse(null)
            instanceof Decision.Action action)) {
      return false;
    }
    ToolCall call = action.calls().get(0);
    NamedTool tool = NamedTool.among(tools, call.name());
    certain &=
        opened || (tool.exists() && JsonStepParser.isOnlyCall(json) && !hasSchema(call, tool));
    return (startsWithMarkup || (tool.exists() && INPUT_KEY.matcher(json).find()))
        && calls.add(call);
  }

  /** A definition has the schema of the tool's input where a call has the input. */
  private static boolean hasSchema(ToolCall call, NamedTool tool) {
    return !tool.input().propertyNames().contains("type")
        && LooseJson.membersOf(call.arguments()).contains(new Member("type", "\"object\""));
  }

  /** As Mistral's. */
  private boolean nameThenObject() {
    return take(NAME_THEN_OBJECT)
        .flatMap(name -> object().map(toolIn(name)::callWithJson))
        .map(calls::add)
        .isPresent();
  }

  private Optional<String> object() {
    Optional<LooseJson.Value> value =
        LooseJson.at(text, at).filter(found -> found.json().startsWith("{"));
    value.ifPresent(found -> at = found.end());
    return value.map(LooseJson.Value::json);
  }

  private Optional<Matcher> take(Pattern pattern) {
    Matcher found = pattern.matcher(text).region(at, text.length());
    if (!found.lookingAt()) {
      return Optional.empty();
    }
    at = found.end();
    return Optional.of(found);
  }

  private NamedTool toolIn(Matcher found) {
    return NamedTool.among(tools, found.group(1));
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
