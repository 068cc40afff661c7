package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.Marker;
import dev.tenon.agent.internal.text.Marker.Kind;
import dev.tenon.internal.LooseJson;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text dialect. The first action or answer counts, and nothing after an action does. */
final class TextParser extends WrittenParser {
  private static final Pattern JSON_AHEAD = Pattern.compile("\\s*+(?:```\\w*+\\s*+)?\\{");
  private static final Pattern JSON_LINE =
      Pattern.compile("(?m)^[ \\t]*+(?:```\\w*+[ \\t]*+)?[{\\[]|```\\w*+[ \\t]*+\\{");
  private static final Pattern INPUT_ON_SAME_LINE =
      Pattern.compile(
          "[\\s,;|/*]{1,8}+(?:action[ _]?)?input[*]{0,2}:[*]{0,2}", Pattern.CASE_INSENSITIVE);

  @Override
  String form() {
    return "To use a tool, write \"Action:\" and its name, then on the next line \"Action Input:\""
        + " and a JSON object. To answer, write \"Final Answer:\" and the answer.";
  }

  @Override
  Optional<Decision> read(String text, List<ToolSpec> tools) {
    List<Marker> markers = withoutExamples(Marker.allIn(text));
    boolean wantsNoTool = false;
    for (int i = 0; i < markers.size(); i++) {
      Marker marker = markers.get(i);
      if (marker.kind() == Kind.FINAL_ANSWER && !isOverruled(marker, markers)) {
        return Optional.of(answer(markers, marker));
      }
      if (marker.kind() == Kind.ACTION) {
        Optional<Decision> action =
            action(text, markers.subList(i, markers.size()), thought(markers, marker), tools);
        if (action.isPresent()) {
          return action;
        }
        wantsNoTool = true;
      }
    }
    Optional<Decision> unlabelled = jsonStep(text, tools).or(() -> lastResort(markers));
    return unlabelled.isEmpty() && wantsNoTool
        ? Optional.of(
            Decision.fault("If you need no tool, write \"Final Answer:\" and the answer."))
        : unlabelled;
  }

  @Override
  String answerIn(String text) {
    for (Marker marker : Marker.allIn(text)) {
      if (marker.kind() == Kind.FINAL_ANSWER) {
        return marker.startsLine() ? marker.valueSoFar() : "";
      }
      if (marker.kind() == Kind.ACTION && !isNoAction(ActionLine.name(marker.value()), List.of())) {
        break;
      }
    }
    return "";
  }

  /** The action whose marker is the first of these, or empty if the model wants none. */
  private Optional<Decision> action(
      String text, List<Marker> markers, String thought, List<ToolSpec> tools) {
    Marker marker = markers.get(0);
    if (JSON_AHEAD.matcher(text).region(marker.end(), text.length()).lookingAt()) {
      return JsonStepParser.INSTANCE.read(text.substring(marker.end()), tools);
    }
    int end = markers.size() > 1 ? markers.get(1).start() : text.length();
    if (isNoAction(ActionLine.name(marker.valueUpTo(end)), tools)) {
      return Optional.empty();
    }
    List<ActionLine.Call> calls = calls(text, markers, end);
    if (isFinish(calls.get(0).name(), tools)) {
      return Optional.of(finish(thought, unquote(calls.get(0).input())));
    }
    Message said = Message.assistant(text.substring(0, calls.get(calls.size() - 1).end()).strip());
    return Optional.of(
        Decision.action(
            thought, calls.stream().map(call -> call.toToolCall(tools)).toList(), said));
  }

  /** An input has a label of its own, or stands in brackets, or is an object before this end. */
  private static List<ActionLine.Call> calls(String text, List<Marker> markers, int end) {
    Marker action = markers.get(0);
    List<ActionLine.Call> inline = ActionLine.calls(text, action.end());
    int inlineEnd = inline.isEmpty() ? action.end() : inline.get(inline.size() - 1).end();
    Marker input = inputOf(text, markers, inlineEnd);
    if (input != null) {
      String name = ActionLine.name(action.valueUpTo(input.start()));
      return List.of(readInput(text, name, input, markers));
    }
    String line = action.valueUpTo(end);
    String object = line.contains("{") ? line.substring(line.indexOf('{')) : "";
    return inline.isEmpty()
        ? List.of(new ActionLine.Call(ActionLine.name(line), object, end))
        : inline;
  }

  private static String unquote(String answer) {
    return LooseJson.whole(answer)
        .filter(json -> json.startsWith("\""))
        .map(LooseJson::text)
        .orElse(answer);
  }

  private static @Nullable Marker inputOf(String text, List<Marker> markers, int from) {
    int lineEnd = text.indexOf('\n', from);
    Matcher sameLine =
        INPUT_ON_SAME_LINE.matcher(text).region(from, lineEnd < 0 ? text.length() : lineEnd);
    if (sameLine.find()) {
      return new Marker(
          text, Kind.INPUT, sameLine.start(), sameLine.end(), false, markers.get(0).fenced(), "");
    }
    return markers.stream()
        .skip(1)
        .filter(marker -> marker.start() >= from && marker.kind() != Kind.THOUGHT)
        .findFirst()
        .filter(marker -> marker.kind() == Kind.INPUT)
        .orElse(null);
  }

  /**
   * A fenced block or a JSON value is taken whole, whatever labels it holds. Plain text ends at
   * one.
   */
  private static ActionLine.Call readInput(
      String text, String name, Marker input, List<Marker> markers) {
    int start = text.length() - text.substring(input.end()).stripLeading().length();
    Optional<Fences.Block> block =
        Fences.at(text, start).filter(found -> !found.content().isEmpty());
    if (block.isPresent()) {
      return new ActionLine.Call(name, block.get().content(), block.get().end());
    }
    int valueEnd = LooseJson.at(text, start).map(LooseJson.Value::end).orElse(input.end());
    if (text.startsWith("{", start) && valueEnd > start) {
      return new ActionLine.Call(name, text.substring(start, valueEnd), valueEnd);
    }
    int end =
        markers.stream()
            .filter(marker -> marker.start() >= valueEnd && marker.startsLine())
            .filter(marker -> marker.kind() != Kind.INPUT && marker.kind() != Kind.ANSWER)
            .map(Marker::start)
            .findFirst()
            .orElse(text.length());
    return new ActionLine.Call(name, input.valueUpTo(end), end);
  }

  /** A step in JSON on lines of its own. Within a sentence, JSON is only quoted. */
  private static Optional<Decision> jsonStep(String text, List<ToolSpec> tools) {
    Matcher line = JSON_LINE.matcher(text);
    return line.find()
        ? JsonStepParser.INSTANCE
            .read(text.substring(line.start()), tools)
            .filter(decision -> !(decision instanceof Decision.Fault))
        : Optional.empty();
  }

  /** An answer in the middle of a line is part of a thought if a step follows on its own line. */
  private static boolean isOverruled(Marker answer, List<Marker> markers) {
    return !answer.startsLine()
        && markers.stream()
            .filter(
                later -> later.start() > answer.start() && later.startsLine() && !later.fenced())
            .anyMatch(later -> later.kind() == Kind.ACTION || later.kind() == Kind.FINAL_ANSWER);
  }

  private Optional<Decision> lastResort(List<Marker> markers) {
    return markers.stream()
        .filter(marker -> marker.kind() == Kind.ANSWER && marker.startsLine())
        .findFirst()
        .map(marker -> answer(markers, marker));
  }

  private Decision answer(List<Marker> markers, Marker label) {
    return finish(thought(markers, label), label.value());
  }

  /** Labels in a fenced block are an example if a real action follows, and else the turn itself. */
  private static List<Marker> withoutExamples(List<Marker> markers) {
    boolean actsOutside =
        markers.stream()
            .takeWhile(marker -> marker.kind() != Kind.OBSERVATION || marker.fenced())
            .anyMatch(marker -> marker.kind() == Kind.ACTION && !marker.fenced());
    return actsOutside ? markers.stream().filter(marker -> !marker.fenced()).toList() : markers;
  }

  private static String thought(List<Marker> markers, Marker step) {
    for (int i = 0; markers.get(i).start() < step.start(); i++) {
      if (markers.get(i).kind() == Kind.THOUGHT) {
        return markers.get(i).valueUpTo(markers.get(i + 1).start());
      }
    }
    return step.text().substring(0, step.start()).replace(Fences.FENCE, "").strip();
  }
}
