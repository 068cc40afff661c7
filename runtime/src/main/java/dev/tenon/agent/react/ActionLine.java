package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.Brackets;
import dev.tenon.agent.internal.text.NamedTool;
import dev.tenon.internal.LooseJson;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what follows {@code Action:}: a name, or calls such as {@code Search[x]} and {@code add(1,
 * 2)}.
 */
final class ActionLine {
  private static final Pattern CALL =
      Pattern.compile(
          "[\\s`*]*+(?<name>[\\w.-]++(?: [\\w.-]++){0,3}+)[`*]*+(?:(?<bracket> ?\\[|\\()|[\\s:]*+(?:```\\w*+\\s*+)?(?=\\{))");
  private static final Pattern JOINER = Pattern.compile("[ \\t]*+(?:[,;][ \\t]*+(?:and )?|and )");
  private static final String DRESSING = "`*\"'[] \t.";

  private ActionLine() {}

  /**
   * A call as it was written.
   *
   * @param end where it ends in the reply
   */
  record Call(String name, String input, int end) {
    ToolCall toToolCall(List<ToolSpec> tools) {
      return NamedTool.among(tools, name).callWithText(input);
    }
  }

  /** The name on the first line, without quotes, emphasis or a remark in parentheses. */
  static String name(String value) {
    String line = value.lines().findFirst().orElse("");
    int end = line.indexOf('(') < 0 ? line.length() : line.indexOf('(');
    int start = 0;
    while (start < end && DRESSING.indexOf(line.charAt(start)) >= 0) {
      start++;
    }
    end = line.indexOf('[', start) < 0 ? end : Math.min(end, line.indexOf('[', start));
    while (end > start && DRESSING.indexOf(line.charAt(end - 1)) >= 0) {
      end--;
    }
    return line.substring(start, end);
  }

  /** The calls that start at this index, with their inputs. Empty if there is only a name. */
  static List<Call> calls(String text, int index) {
    List<Call> calls = new ArrayList<>();
    Matcher call = CALL.matcher(text).region(index, text.length());
    while (call.lookingAt() && !call.group("name").toLowerCase(Locale.ROOT).endsWith(" input")) {
      int end;
      if (call.group("bracket") != null) {
        Brackets input = Brackets.at(text, call.end() - 1);
        end = input.end();
        calls.add(new Call(call.group("name"), input.inside(), end));
      } else {
        end = LooseJson.at(text, call.end()).map(LooseJson.Value::end).orElse(text.length());
        calls.add(new Call(call.group("name"), text.substring(call.end(), end), end));
      }
      Matcher joiner = JOINER.matcher(text).region(end, text.length());
      if (!joiner.lookingAt()) {
        break;
      }
      call.region(joiner.end(), text.length());
    }
    return calls;
  }
}
