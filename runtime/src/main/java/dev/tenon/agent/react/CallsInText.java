package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.WrittenArguments;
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
 * all that the reply holds, since among other words they may be a quotation.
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
  private static final Pattern BETWEEN = pattern("(?:[\\s;,]++|" + WRAPPER + ")*+");
  private static final Pattern FUNCTION_START = pattern(FUNCTION);
  private static final Pattern FUNCTION_END = pattern("\\s*+</(?:function|invoke)>");
  private static final Pattern PARAMETER =
      pattern("(?s)\\s*+<parameter(?:=| name=\")([^\">]++)[^>]*+>\\n?(.*?)\\n?</parameter>");
  private static final Pattern NAME_THEN_OBJECT = pattern("([\\w.-]++)(?:\\[ARGS])?\\s*+(?=\\{)");
  private static final Pattern MARKUP =
      pattern(
          "(?<!`)(?:%s|%s|<[|\\uFF5C]DSML|\\bto=functions\\.)|```tool_(?:code|call)"
              .formatted(WRAPPER, FUNCTION));
  private static final Pattern INPUT_KEY =
      pattern("\"(?:arguments|parameters|args|input|action_?input|tool_?input)\":");

  private final String text;
  private final List<ToolSpec> tools;
  private final boolean marked;
  private final List<ToolCall> calls = new ArrayList<>();
  private int at;

  private CallsInText(String text, List<ToolSpec> tools) {
    this.text = text;
    this.tools = tools;
    this.marked = MARKUP.matcher(text).lookingAt();
  }

  /** All of the calls, or none if the text holds anything else. */
  static List<ToolCall> read(String reply, List<ToolSpec> tools) {
    CallsInText reader = new CallsInText(Fences.unwrap(reply).strip(), tools);
    while (reader.take(BETWEEN).isPresent() && reader.at < reader.text.length()) {
      if (!reader.function() && !reader.json() && !reader.nameThenObject()) {
        return List.of();
      }
    }
    return reader.calls;
  }

  /** Whether the text has something like a call in it, in a form that can be run or not. */
  static boolean seemsToCall(String text, List<ToolSpec> tools) {
    if (hasMarkup(text)) {
      return true;
    }
    for (ToolSpec tool : tools) {
      // Python on a line of its own, or the tool's name in JSON with arguments after it.
      String call =
          "(?m)^\\[?%1$s\\(.*\\)]?$|\"%1$s\",\\s*+\"(?:arguments|parameters)\"\\s*+:"
              .formatted(Pattern.quote(tool.name()));
      if (text.contains(tool.name()) && Pattern.compile(call).matcher(text).find()) {
        return true;
      }
    }
    return false;
  }

  static boolean hasMarkup(String text) {
    return MARKUP.matcher(text).find();
  }

  /** As Qwen's and Llama's: a function's element, with parameters' elements or JSON in it. */
  private boolean function() {
    int start = at;
    Optional<String> name = take(FUNCTION_START).map(found -> toolName(found.group(1)));
    if (name.isPresent()) {
      String arguments = object().orElseGet(() -> parameters(name.get()));
      if (take(FUNCTION_END).isPresent()) {
        return calls.add(ToolCall.of(name.get(), arguments));
      }
    }
    at = start;
    return false;
  }

  /** An element's value has no quotes, so only the tool's schema says whether it is text. */
  private String parameters(String toolName) {
    ToolSpec tool = WrittenArguments.find(toolName, tools);
    Schema input = Schema.parse(tool == null ? "{}" : tool.inputSchema());
    List<Member> members = new ArrayList<>();
    for (Optional<Matcher> next = take(PARAMETER); next.isPresent(); next = take(PARAMETER)) {
      String key = next.get().group(1);
      String value = next.get().group(2);
      boolean isText =
          input.property(key).filter(one -> one.types().contains("string")).isPresent();
      Optional<String> json = isText ? Optional.empty() : LooseJson.whole(value);
      members.add(new Member(key, json.orElseGet(() -> Json.quote(value))));
    }
    return LooseJson.object(members);
  }

  /** One call or a list of them. With no markup, any JSON may be an answer, so more is asked. */
  private boolean json() {
    Optional<LooseJson.Value> value = LooseJson.at(text, at);
    if (value.isEmpty() || "{[".indexOf(text.charAt(at)) < 0) {
      return false;
    }
    String json = value.get().json();
    List<String> items =
        json.startsWith("[")
            ? LooseJson.members(json, 0).list().stream().map(Member::json).toList()
            : List.of(json);
    for (String item : items) {
      if (!(new JsonStepParser().read(item, tools).orElse(null)
          instanceof Decision.Action action)) {
        return false;
      }
      ToolCall call = action.calls().get(0);
      boolean known = WrittenArguments.find(call.name(), tools) != null;
      if (!marked && !(known && INPUT_KEY.matcher(item).find())) {
        return false;
      }
      calls.add(call);
    }
    at = value.get().end();
    return !items.isEmpty();
  }

  /** As Mistral's. */
  private boolean nameThenObject() {
    return marked
        && take(NAME_THEN_OBJECT)
            .flatMap(name -> object().map(input -> ToolCall.of(toolName(name.group(1)), input)))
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

  private String toolName(String written) {
    return WrittenArguments.toolName(written, tools);
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
