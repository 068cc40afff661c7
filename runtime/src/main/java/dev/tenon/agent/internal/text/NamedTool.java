package dev.tenon.agent.internal.text;

import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The tool that a model named, whose schema says what the model meant by the input that it wrote.
 *
 * @param name as it is registered, where the model's differs only in spelling
 * @param spec null if there is no such tool
 */
public record NamedTool(String name, @Nullable ToolSpec spec) {
  /** The keys under which models put a call's input, folded, with the likeliest first. */
  public static final List<String> INPUT_KEYS =
      List.of("input", "toolinput", "actioninput", "arguments", "args", "parameters", "params");

  private static final Pattern REFERENCE = Pattern.compile("\\s*+(#E[^\\s,]++)");
  private static final Pattern KEYWORD = Pattern.compile("\\s*+(\\w++)\\s*+[=:]");
  private static final Pattern COMMA = Pattern.compile("\\s*+(?:,\\s*+|$)|[ \\t]*+\\r?\\n");
  private static final Set<String> NOTHING = Set.of("", "none", "null", "n/a", "()");

  public static NamedTool among(List<ToolSpec> tools, String written) {
    List<String> names = tools.stream().map(ToolSpec::name).toList();
    return Names.match(written, names)
        .or(() -> Names.match(written.replaceFirst("^functions?\\.", "").replace('.', '_'), names))
        .map(name -> new NamedTool(name, tools.get(names.indexOf(name))))
        .orElse(new NamedTool(written, null));
  }

  public boolean exists() {
    return spec != null;
  }

  public Schema input() {
    return Schema.parse(spec == null ? "{}" : spec.inputSchema());
  }

  /**
   * The call with an input that was written as text. What cannot be read is passed on as it is, for
   * the tool's own reader to refuse with the reason.
   */
  public ToolCall callWithText(String written) {
    String text = unquoteCode(Fences.unwrap(written.strip()).strip());
    return ToolCall.of(name, text.isEmpty() ? "{}" : fromText(text, input()));
  }

  /**
   * The call with an input that was given as JSON. A lone value goes under its parameter's name.
   */
  public ToolCall callWithJson(String json) {
    return ToolCall.of(name, json.startsWith("{") ? json : fromValue(json, input()));
  }

  /** What to tell a model that wrote an argument beside the input, where it would be lost. */
  public Optional<String> misplaced(List<Member> beside, ToolCall call) {
    if (beside.isEmpty() || !call.arguments().startsWith("{")) {
      return Optional.empty();
    }
    List<String> lacking = new ArrayList<>(input().propertyNames());
    for (Member given : LooseJson.membersOf(call.arguments())) {
      Names.match(given.key(), lacking).ifPresent(lacking::remove);
    }
    return beside.stream()
        .flatMap(member -> Names.match(member.key(), lacking).stream())
        .findFirst()
        .map(lost -> Json.quote(lost) + " must stand inside the tool's input, not beside it.");
  }

  private static String fromText(String text, Schema input) {
    if (meansNoInput(text, input)) {
      return "{}";
    }
    if (text.startsWith("{")) {
      return LooseJson.at(text, 0).map(LooseJson.Value::json).orElse(text);
    }
    Matcher keyword = KEYWORD.matcher(text);
    boolean namesParameter = keyword.lookingAt() && isParameter(keyword.group(1), input);
    // In query=tea, nothing says whether the name is part of the value.
    return parameterList(text, input)
        .orElseGet(() -> namesParameter ? text : fromValue(loneValue(text, input), input));
  }

  private static String fromValue(String json, Schema input) {
    String text = LooseJson.text(json).strip();
    if (json.equals("null") || meansNoInput(text, input)) {
      return "{}";
    }
    Optional<String> sole = soleParameter(input);
    Optional<String> object = text.startsWith("{") ? LooseJson.whole(text) : Optional.empty();
    return object
        .filter(found -> sole.isEmpty() || json.startsWith("{") || namesParameters(found, input))
        .or(() -> sole.map(name -> LooseJson.object(List.of(new Member(name, json)))))
        .orElse(json);
  }

  private static boolean meansNoInput(String text, Schema input) {
    return input.required().isEmpty() && NOTHING.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Reads {@code a=1, b="x"}, and for a tool with several parameters {@code 1, "x"}. */
  private static Optional<String> parameterList(String text, Schema input) {
    List<String> names = input.propertyNames();
    List<Member> members = new ArrayList<>();
    boolean anyNamed = false;
    for (int at = 0; at < text.length(); ) {
      Matcher keyword = KEYWORD.matcher(text).region(at, text.length());
      boolean named = keyword.lookingAt();
      if (named
          ? members.isEmpty() && !isParameter(keyword.group(1), input)
          : anyNamed || members.size() >= names.size()) {
        return Optional.empty();
      }
      Optional<LooseJson.Value> value = valueAt(text, named ? keyword.end() : at);
      Matcher comma = COMMA.matcher(text);
      if (value.isEmpty() || !comma.region(value.get().end(), text.length()).lookingAt()) {
        return Optional.empty();
      }
      members.add(
          new Member(named ? keyword.group(1) : names.get(members.size()), value.get().json()));
      anyNamed |= named;
      at = comma.end();
    }
    // "1,000" for a tool that needs one value is not two values.
    return anyNamed || (members.size() > 1 && input.required().size() > 1)
        ? Optional.of(LooseJson.object(members))
        : Optional.empty();
  }

  private static Optional<LooseJson.Value> valueAt(String text, int at) {
    Matcher reference = REFERENCE.matcher(text).region(at, text.length());
    return reference.lookingAt()
        ? Optional.of(new LooseJson.Value(Json.quote(reference.group(1)), at, reference.end()))
        : LooseJson.at(text, at);
  }

  /** The text as one value. For a parameter that takes text, only quotes around it are syntax. */
  private static String loneValue(String text, Schema input) {
    boolean wantsText =
        soleParameter(input).flatMap(input::property).filter(Schema::isFreeText).isPresent();
    return LooseJson.at(text, 0)
        .filter(value -> !wantsText || value.json().startsWith("\""))
        .filter(value -> isRemark(text.substring(value.end()), wantsText))
        .map(LooseJson.Value::json)
        .orElseGet(() -> Json.quote(text));
  }

  /** The only parameter that a lone value can be meant for. */
  private static Optional<String> soleParameter(Schema input) {
    List<String> names = input.required().isEmpty() ? input.propertyNames() : input.required();
    return names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
  }

  private static boolean isRemark(String rest, boolean wantsText) {
    return rest.isBlank() || (!wantsText && rest.lines().findFirst().orElse("").isBlank());
  }

  private static boolean namesParameters(String object, Schema input) {
    return LooseJson.membersOf(object).stream()
        .anyMatch(member -> isParameter(member.key(), input));
  }

  private static boolean isParameter(String name, Schema input) {
    return Names.match(name, input.propertyNames()).isPresent();
  }

  private static String unquoteCode(String text) {
    boolean quoted =
        text.length() > 1 && text.startsWith("`") && text.indexOf('`', 1) == text.length() - 1;
    return quoted ? text.substring(1, text.length() - 1) : text;
  }
}
