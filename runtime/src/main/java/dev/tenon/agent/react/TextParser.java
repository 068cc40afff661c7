package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.Marker;
import dev.tenon.agent.internal.text.Marker.Kind;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.ThinkBlocks;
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
        return Optional.of(
            finish(thought(text, markers, marker), marker.value(text, text.length())));
      }
      if (marker.kind() == Kind.ACTION) {
        Optional<Decision> action =
            action(text, markers.subList(i, markers.size()), thought(text, markers, marker), tools);
        if (action.isPresent()) {
          return action;
        }
        wantsNoTool = true;
      }
    }
    Optional<Decision> unlabelled = jsonStep(text, tools).or(() -> lastResort(text, markers));
    return unlabelled.isEmpty() && wantsNoTool
        ? Optional.of(
            Decision.fault("If you need no tool, write \"Final Answer:\" and the answer."))
        : unlabelled;
  }

  @Override
  public String answerSoFar(String replySoFar) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    for (Marker marker : Marker.allIn(text)) {
      if (marker.kind() == Kind.FINAL_ANSWER) {
        return marker.startsLine() ? marker.valueSoFar(text) : "";
      }
      if (marker.kind() == Kind.ACTION
          && !isNoAction(ActionLine.name(marker.value(text, text.length())), List.of())) {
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
      return new JsonStepParser().read(text.substring(marker.end()), tools);
    }
    Marker next = markers.size() > 1 ? markers.get(1) : null;
    String line = marker.value(text, next == null ? text.length() : next.start());
    String name = ActionLine.name(line);
    if (isNoAction(name, tools)) {
      return Optional.empty();
    }
    List<ActionLine.Call> inline = ActionLine.calls(text, marker.end());
    int inlineEnd = inline.isEmpty() ? marker.end() : inline.get(inline.size() - 1).end();
    Marker input = inputOf(text, markers, inlineEnd);
    List<ActionLine.Call> calls;
    if (input != null) {
      String before = marker.value(text, input.start());
      calls = List.of(readInput(text, ActionLine.name(before), input, markers));
    } else if (inline.isEmpty()) {
      String object = line.contains("{") ? line.substring(line.indexOf('{')) : "";
      calls =
          List.of(new ActionLine.Call(name, object, next == null ? text.length() : next.start()));
    } else {
      calls = inline;
    }
    if (isFinish(calls.get(0).name(), tools)) {
      String answer = calls.get(0).input();
      boolean quoted = answer.startsWith("\"") || answer.startsWith("'");
      Optional<String> string = quoted ? LooseJson.whole(answer) : Optional.empty();
      return Optional.of(
          finish(thought, string.map(Json::parse).map(Json::display).orElse(answer)));
    }
    Message said = Message.assistant(text.substring(0, calls.get(calls.size() - 1).end()).strip());
    return Optional.of(
        Decision.action(
            thought, calls.stream().map(call -> call.toToolCall(tools)).toList(), said));
  }

  private static @Nullable Marker inputOf(String text, List<Marker> markers, int from) {
    int lineEnd = text.indexOf('\n', from);
    Matcher sameLine =
        INPUT_ON_SAME_LINE.matcher(text).region(from, lineEnd < 0 ? text.length() : lineEnd);
    if (sameLine.find()) {
      return new Marker(
          Kind.INPUT, sameLine.start(), sameLine.end(), false, markers.get(0).fenced(), "");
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
    return new ActionLine.Call(name, input.value(text, end), end);
  }

  /** A step in JSON on lines of its own. Within a sentence, JSON is only quoted. */
  private static Optional<Decision> jsonStep(String text, List<ToolSpec> tools) {
    Matcher line = JSON_LINE.matcher(text);
    return line.find()
        ? new JsonStepParser()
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

  private Optional<Decision> lastResort(String text, List<Marker> markers) {
    return markers.stream()
        .filter(marker -> marker.kind() == Kind.ANSWER && marker.startsLine())
        .findFirst()
        .map(marker -> finish(thought(text, markers, marker), marker.value(text, text.length())));
  }

  /** Labels in a fenced block are an example if a real action follows, and else the turn itself. */
  private static List<Marker> withoutExamples(List<Marker> markers) {
    boolean actsOutside =
        markers.stream()
            .takeWhile(marker -> marker.kind() != Kind.OBSERVATION || marker.fenced())
            .anyMatch(marker -> marker.kind() == Kind.ACTION && !marker.fenced());
    return actsOutside ? markers.stream().filter(marker -> !marker.fenced()).toList() : markers;
  }

  private static String thought(String text, List<Marker> markers, Marker step) {
    for (int i = 0; markers.get(i).start() < step.start(); i++) {
      if (markers.get(i).kind() == Kind.THOUGHT) {
        return markers.get(i).value(text, markers.get(i + 1).start());
      }
    }
    return text.substring(0, step.start()).replace(Fences.FENCE, "").strip();
  }
}
