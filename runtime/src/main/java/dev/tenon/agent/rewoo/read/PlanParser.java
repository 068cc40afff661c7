package dev.tenon.agent.rewoo.read;

import static dev.tenon.agent.rewoo.read.StepReader.FORM;

import dev.tenon.agent.Run;
import dev.tenon.agent.internal.text.Brackets;
import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.read.StepReader.Unreadable;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a plan from JSON, or from {@code Plan: ... #E1 = Tool[input]} lines. */
public final class PlanParser {
  private static final int MAX_STEPS = 1000;
  private static final Pattern LINE =
      Pattern.compile(
          "#("
              + Template.STEP
              + ")[*`]*+[ \\t]*+=[ \\t*`]*+([\\w.-]++(?: [\\w.-]++){0,3}+)[*` ]*+([\\[(])?");
  private static final Pattern MORE_ON_LINE = Pattern.compile("[ \\t]*+\\S");
  private static final Pattern PURPOSE = Pattern.compile("(?is).*\\bplan ?\\d*+[*]*+:[*]*+");
  private static final Pattern STEPS_KEY =
      Pattern.compile("\\{\\s*+[\"']?(?:steps|plan)[\"']?\\s*+:\\s*+\\[");
  private static final Pattern LATER_STEPS_KEY = Pattern.compile("[\"']steps[\"']\\s*+:\\s*+\\[");

  private final Run run;
  private final StepReader reader;
  private final List<PlanStep> steps = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();
  private Optional<Input> answer = Optional.empty();

  /** Where a plan in JSON starts, and where its array of steps does. */
  private record Start(int plan, int list) {}

  private PlanParser(Run run, boolean full) {
    this.run = run;
    this.reader = new StepReader(run, full);
  }

  /**
   * The steps that could be read, and what is wrong with the rest.
   *
   * @param full false to read as release 0.1.0 did
   */
  public static Proposal parse(String reply, Run run, boolean full) {
    ThinkBlocks.Split split = ThinkBlocks.split(reply);
    String text = split.visible().isEmpty() ? split.hidden() : split.visible();
    return new PlanParser(run, full).read(text, true);
  }

  /** The steps of an unfinished reply that more text cannot change. */
  public static List<PlanStep> stepsSoFar(String replySoFar, Run run) {
    String text = ThinkBlocks.stripSoFar(replySoFar) + (replySoFar.endsWith("\n") ? "\n" : "");
    return new PlanParser(run, /* full= */ true).read(text, false).steps();
  }

  private Proposal read(String text, boolean finished) {
    Matcher line = LINE.matcher(text);
    int firstLine = line.find() ? line.start() : text.length();
    Optional<Start> start = startIn(text, firstLine);
    if (start.isPresent()) {
      readJson(text, start.get());
    } else if (firstLine < text.length()) {
      readLines(finished ? text : text.substring(0, text.lastIndexOf('\n') + 1), finished);
    } else {
      faults.add("No plan was found in the reply. " + FORM);
    }
    return steps.size() > MAX_STEPS
        ? new Proposal(
            List.of(),
            Optional.empty(),
            List.of("A plan may have at most " + MAX_STEPS + " steps."))
        : new Proposal(steps, answer, faults);
  }

  private void readJson(String text, Start start) {
    LooseJson.Members items = LooseJson.members(text, start.list());
    for (int i = 0; i < Math.min(items.list().size(), MAX_STEPS + 1); i++) {
      try {
        steps.add(reader.fromJson(items.list().get(i).json(), i + 1));
      } catch (Unreadable e) {
        faults.add(Texts.messageOf(e));
      }
    }
    if (!items.whole()) {
      faults.add("The JSON is broken after step " + items.list().size() + ". " + FORM);
    } else if (hasOtherPlan(text, items)) {
      faults.add("The reply holds more than one plan.");
    } else if (reader.full()) {
      // An answer that is broken is left to the solver.
      LooseJson.at(text, start.plan()).stream()
          .flatMap(plan -> LooseJson.membersOf(plan.json()).stream())
          .filter(member -> Names.alike("answer", member.key()))
          .filter(member -> !member.isNull() && !member.text().isBlank())
          .findFirst()
          .ifPresent(this::readAnswer);
    }
  }

  /**
   * A strict reply schema has a typed answer as text, whose strings must not be pasted together.
   */
  private void readAnswer(Member written) {
    boolean isStructure =
        !run.answerForm().isEmpty() && written.text().matches("(?s)\\s*+[{\\[].*");
    (isStructure ? LooseJson.whole(written.text()) : Optional.of(written.json()))
        .flatMap(Json::tryParse)
        .ifPresentOrElse(
            json -> answer = Optional.of(Input.of(json, Template::parse)),
            () -> faults.add("answer: it is not valid JSON. Put each expression in quotes."));
  }

  /** The plan in JSON, if one starts before this index. */
  private static Optional<Start> startIn(String text, int before) {
    for (int start : LooseJson.openings(text)) {
      Matcher key = STEPS_KEY.matcher(text).region(start, text.length());
      if (start >= before) {
        break;
      } else if (text.charAt(start) == '{' && key.lookingAt()) {
        return Optional.of(new Start(start, key.end() - 1));
      } else if (text.charAt(start) == '{') {
        Matcher later = LATER_STEPS_KEY.matcher(text);
        if (later.find(start)) {
          // An object that ends before the steps is no part of the plan, whatever it answers.
          int list = later.end() - 1;
          boolean holdsList = LooseJson.at(text, start).filter(it -> it.end() > list).isPresent();
          return Optional.of(new Start(holdsList ? start : later.start(), list));
        }
      } else if (text.substring(start + 1).stripLeading().startsWith("{")
          || Fences.unwrap(text).matches("\\[\\s*+]")) {
        return Optional.of(new Start(start, start));
      }
    }
    return Optional.empty();
  }

  private static boolean hasOtherPlan(String text, LooseJson.Members plan) {
    Matcher key = STEPS_KEY.matcher(text);
    for (int start : LooseJson.openings(text)) {
      if (key.region(start, text.length()).lookingAt()
          && !LooseJson.members(text, key.end() - 1).equals(plan)) {
        return true;
      }
    }
    return false;
  }

  private void readLines(String text, boolean finished) {
    Matcher line = LINE.matcher(text);
    for (int at = 0; steps.size() + faults.size() <= MAX_STEPS && line.find(at); ) {
      String before = text.substring(at, line.start());
      Matcher label = PURPOSE.matcher(before);
      String purpose =
          label.lookingAt()
              ? before.substring(label.end()).replaceAll("^[\\s*]++|[\\s*`-]{1,20}$", "")
              : "";
      Brackets input =
          line.group(3) == null ? objectAt(text, line.end()) : Brackets.at(text, line.end() - 1);
      at = input.end();
      if (input.end() == line.end()
          && MORE_ON_LINE.matcher(text).region(at, text.length()).lookingAt()) {
        faults.add("#" + line.group(1) + ": write the input in brackets, as in tool[input].");
      } else if (finished || "])".indexOf(text.charAt(at - 1)) >= 0) {
        try {
          steps.add(reader.fromLine(line.group(1), purpose, line.group(2), input.inside()));
        } catch (Unreadable e) {
          faults.add(Texts.messageOf(e));
        }
      }
    }
  }

  /** The input of a line without brackets: the object that follows, or nothing. */
  private static Brackets objectAt(String text, int index) {
    return LooseJson.at(text, index)
        .filter(value -> value.json().startsWith("{"))
        .map(value -> new Brackets(value.json(), value.end()))
        .orElse(new Brackets("", index));
  }
}
