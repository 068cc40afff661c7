package dev.tenon.agent.internal.text;

import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a model wrote as a tool's input, in text, into the JSON that the tool is called with.
 */
public final class WrittenArguments {
  private static final Pattern KEYWORD = Pattern.compile("\\s*+(\\w++)\\s*+[=:]");
  private static final Pattern COMMA = Pattern.compile("\\s*+(?:,\\s*+|$)|[ \\t]*+\\r?\\n");
  private static final Set<String> NOTHING = Set.of("", "none", "null", "n/a", "()");

  private WrittenArguments() {}

  /**
   * JSON for the tool's own reader to judge. What cannot be read is passed on as it is, to be
   * refused there with the reason.
   */
  public static String toJson(String written, @Nullable ToolSpec tool) {
    String text = unquoteCode(Fences.unwrap(written.strip()).strip());
    Schema input = Schema.parse(tool == null ? "{}" : tool.inputSchema());
    if (text.isEmpty()
        || (input.required().isEmpty() && NOTHING.contains(text.toLowerCase(Locale.ROOT)))) {
      return "{}";
    }
    if (text.startsWith("{")) {
      return LooseJson.at(text, 0).map(LooseJson.Value::json).orElse(text);
    }
    Matcher keyword = KEYWORD.matcher(text);
    boolean namesParameter =
        keyword.lookingAt() && Names.match(keyword.group(1), input.propertyNames()).isPresent();
    // In query=tea, nothing says whether the name is part of the value.
    return parameterList(text, input)
        .orElseGet(() -> namesParameter ? text : fromJson(loneValue(text, input), tool));
  }

  /** An input that was given as a JSON value. A lone value goes under its parameter's name. */
  public static String fromJson(String json, @Nullable ToolSpec tool) {
    if (json.startsWith("{") || json.equals("null")) {
      return json.equals("null") ? "{}" : json;
    }
    String text = json.startsWith("\"") ? Json.parse(json).asText().strip() : json;
    Schema input = Schema.parse(tool == null ? "{}" : tool.inputSchema());
    Optional<String> sole = soleParameter(input);
    if (input.required().isEmpty() && NOTHING.contains(text.toLowerCase(Locale.ROOT))) {
      return "{}";
    }
    Optional<String> object = text.startsWith("{") ? LooseJson.whole(text) : Optional.empty();
    if (object.isPresent() && (sole.isEmpty() || namesParameters(object.get(), input))) {
      return object.get();
    }
    return sole.map(name -> LooseJson.object(List.of(new Member(name, json)))).orElse(json);
  }

  /** What to tell a model that wrote an argument beside the input, where it would be lost. */
  public static Optional<String> misplaced(
      Collection<Member> beside, String arguments, @Nullable ToolSpec tool) {
    if (tool == null || beside.isEmpty() || !arguments.startsWith("{")) {
      return Optional.empty();
    }
    List<String> lacking = new ArrayList<>(Schema.parse(tool.inputSchema()).propertyNames());
    for (Member given : LooseJson.members(arguments, 0).list()) {
      Names.match(given.key(), lacking).ifPresent(lacking::remove);
    }
    return beside.stream()
        .flatMap(member -> Names.match(member.key(), lacking).stream())
        .findFirst()
        .map(name -> Json.quote(name) + " must stand inside the tool's input, not beside it.");
  }

  /** The tool's name as it is registered, where the model's differs only in spelling. */
  public static String toolName(String written, List<ToolSpec> tools) {
    List<String> names = tools.stream().map(ToolSpec::name).toList();
    return Names.match(written, names)
        .or(() -> Names.match(written.replaceFirst("^functions?\\.", "").replace('.', '_'), names))
        .orElse(written);
  }

  /** The tool of this name among those shown. */
  public static @Nullable ToolSpec find(String name, List<ToolSpec> tools) {
    return tools.stream().filter(tool -> tool.name().equals(name)).findFirst().orElse(null);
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
          ? members.isEmpty() && Names.match(keyword.group(1), names).isEmpty()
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
    Matcher reference =
        Pattern.compile("\\s*+(#E[^\\s,]++)").matcher(text).region(at, text.length());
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
    return LooseJson.members(object, 0).list().stream()
        .anyMatch(member -> Names.match(member.key(), input.propertyNames()).isPresent());
  }

  private static String unquoteCode(String text) {
    boolean quoted =
        text.length() > 1 && text.startsWith("`") && text.indexOf('`', 1) == text.length() - 1;
    return quoted ? text.substring(1, text.length() - 1) : text;
  }
}
