package dev.tenon.agent.window;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.model.ModelException;
import dev.tenon.model.Prices;
import dev.tenon.model.ProviderData;
import dev.tenon.testing.ReplayModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that outgrow a scripted model's context. */
class CutsTest {
  private static final List<String> DIALECTS = List.of("native", "text", "json", "xml");

  private static Function<ChatRequest, Message> script(Clerk clerk, String dialect) {
    return request -> {
      Clerk.Move move =
          clerk.next(
              request.messages().stream()
                  .filter(message -> message.role() != Role.SYSTEM)
                  .map(message -> message.text() + message.toolCalls())
                  .toList());
      boolean ends = move.tool().isEmpty();
      String form =
          switch (dialect) {
            case "text" -> ends ? "Final Answer: %2$s" : "Action: %s\nAction Input: %s";
            case "json" ->
                ends ? "{\"FinalAnswer\":\"%2$s\"}" : "{\"Action\":\"%s\",\"ActionInput\":%s}";
            case "xml" ->
                ends
                    ? "<final_answer>%2$s</final_answer>"
                    : "<tool>%s</tool><tool_input>%s</tool_input>";
            default -> ends ? "%2$s" : "";
          };
      return form.isEmpty()
          ? calling(move.tool(), move.text())
          : Message.assistant(form.formatted(move.tool(), move.text()));
    };
  }

  private static Message calling(String tool, String arguments) {
    return Message.assistant(
        "", List.of(ToolCall.of(tool + arguments.hashCode(), tool, arguments)));
  }

  private static ReActAgent.Builder react(Narrow model, Clerk clerk, String dialect) {
    return ReActAgent.builder(model)
        .instructions(Clerk.INSTRUCTIONS)
        .tools(clerk.tools())
        .maxSteps(500)
        .dialect(
            switch (dialect) {
              case "text" -> Dialect.text();
              case "json" -> Dialect.constrainedJson();
              case "xml" -> Dialect.xml();
              default -> Dialect.nativeCalls();
            });
  }

  private static Toolset giving(ToolSpec.Builder spec, Function<String, ToolResult> result) {
    return Toolset.of(
        spec.description("A tool.").inputSchema("{\"type\":\"object\"}").build(),
        (arguments, context) -> result.apply(arguments));
  }

  private static String lastText(ChatRequest request) {
    return request.messages().get(request.messages().size() - 1).text();
  }

  private static String shown(ChatRequest request) {
    return request + " " + request.tools() + request.replySchemas();
  }

  @Test
  void randomRunsKeepWhatMustStayAndResumeWithTheSameCuts() {
    for (int seed = 0; seed < 16; seed++) {
      Random random = new Random(seed);
      String dialect = DIALECTS.get(seed % 4);
      boolean known = seed % 8 < 4;
      int window = 3000 + random.nextInt(4000);
      int[] sizes =
          random.ints(61, 0, 20).map(kind -> random.nextInt(kind == 0 ? 40_000 : 1500)).toArray();
      Clerk clerk = new Clerk(20 + random.nextInt(40), n -> sizes[n]);
      Narrow model = new Narrow(window, known, script(clerk, dialect));
      Journal journal = Journal.inMemory();
      StringBuilder streamed = new StringBuilder();
      Task task = Task.of(Clerk.TASK).withJournal(journal).withAnswerStream(streamed::append);

      Outcome outcome = react(model, clerk, dialect).build().run(task);

      assertThat(outcome.isAnswered() ? outcome.text() : outcome.reason())
          .as("seed %d", seed)
          .isEqualTo(Clerk.CODE);
      assertThat(streamed).hasToString(Clerk.CODE);
      assertThat(clerk.paid).doesNotHaveDuplicates();
      model.taken.forEach(CutsTest::isWellFormed);
      assertThat(paymentsIn(model.last())).hasSize(clerk.paid.size());
      for (int crash = 0; crash < 2; crash++) {
        Narrow again = new Narrow(window, known, script(clerk, dialect));
        assertThatRun(react(again, clerk, dialect).build().resume(startOf(journal, random)))
            .answered(Clerk.CODE);
        int from = model.taken.size() - again.taken.size();
        assertThat(again.taken.stream().map(CutsTest::shown).toList())
            .as("seed %d", seed)
            .isEqualTo(model.taken.stream().skip(from).map(CutsTest::shown).toList());
      }
    }
  }

  private static void isWellFormed(ChatRequest request) {
    List<Message> messages = request.messages();
    assertThat(messages.get(0).text()).contains(Clerk.INSTRUCTIONS).doesNotContain(Clerk.NOTES);
    assertThat(messages.get(1).text()).isEqualTo(Clerk.TASK);
    List<ToolCall> open = new ArrayList<>();
    for (Message message : messages) {
      if (message.role() == Role.TOOL) {
        assertThat(open.remove(message.answeredCall().orElseThrow())).isTrue();
      } else {
        assertThat(open).isEmpty();
        open.addAll(message.toolCalls());
      }
    }
    assertThat(open).isEmpty();
    boolean isCut = messages.subList(1, messages.size()).toString().contains("read_result");
    assertThat((messages.get(0) + " " + request.tools()).contains("read_result")).isEqualTo(isCut);
    request.replySchemas().forEach(it -> assertThat(it.contains("read_result")).isEqualTo(isCut));
  }

  /** The payments that a request shows, as calls, as lines of the record or in its count. */
  private static List<Integer> paymentsIn(ChatRequest request) {
    String text = request.toString();
    List<Integer> shown = new ArrayList<>();
    Pattern.compile("pay\\b[^{\\d]{1,20}\\{\"n\":(\\d+)")
        .matcher(text)
        .results()
        .forEach(call -> shown.add(Integer.valueOf(call.group(1))));
    Pattern.compile("- pay: (\\d+) earlier")
        .matcher(text)
        .results()
        .flatMap(count -> IntStream.rangeClosed(1, Integer.parseInt(count.group(1))).boxed())
        .forEach(n -> shown.add(5 * n));
    return shown.stream().distinct().toList();
  }

  /** The journal as a crash would have left it. */
  private static Journal startOf(Journal whole, Random random) {
    Journal part = Journal.inMemory();
    try (Journal.Writer from = whole.open();
        Journal.Writer to = part.open()) {
      List<String> records = from.records();
      records
          .subList(0, 2 + random.nextInt(records.size() - 2))
          .forEach(it -> to.append(it, false));
    }
    return part;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJournalHasEachPageOnceAndGivesThemAllBack(boolean stepsBetween) {
    Toolset log =
        giving(
            ToolSpec.builder("log").readOnly(true),
            arguments ->
                ToolResult.ofText(arguments.equals("{}") ? "x".repeat(30_000) : arguments));
    Function<ChatRequest, Message> script =
        request -> {
          long n = request.messages().stream().filter(it -> it.role() == Role.TOOL).count();
          if (n == 0 || n > 25) {
            return n == 0 ? calling("log", "{}") : Message.assistant("Read.");
          }
          return stepsBetween && n % 2 == 0
              ? calling("log", "{\"n\":" + n + "}")
              : calling("read_result", "{\"id\":\"r1\",\"from\":" + n * 1000 + "}");
        };
    Function<ChatModel, Agent> agent =
        model -> ReActAgent.builder(model).tools(log).maxResultChars(1000).build();
    ScriptedModel model = ScriptedModel.answering(script);
    Journal journal = Journal.inMemory();

    assertThatRun(agent.apply(model).run(Task.of("q").withJournal(journal))).answered("Read.");

    String last = shown(model.requests().get(model.requests().size() - 1));
    String cuts = journal.read().stream().filter(it -> it.contains("\"cuts\"")).collect(joining());
    assertThat(Pattern.compile("x{1000}").matcher(cuts).results().count())
        .isEqualTo(stepsBetween ? 13 : 25);
    Random random = new Random(1);
    for (int crash = 0; crash < 5; crash++) {
      assertThatRun(agent.apply(model).resume(startOf(journal, random))).answered("Read.");
      assertThat(shown(model.requests().get(model.requests().size() - 1))).isEqualTo(last);
    }
  }

  @Test
  void aRunThatFitsIsSentAsItsLoopWroteIt() {
    Clerk clerk = new Clerk(10, n -> 2000);
    Narrow wide = new Narrow(1_000_000, false, script(clerk, "json"));
    Narrow snug = new Narrow(8192, true, script(clerk, "json"));

    react(wide, clerk, "json").build().run(Clerk.TASK);
    react(snug, clerk, "json").build().run(Clerk.TASK);

    assertThat(snug.last().toString().length() / 3).isGreaterThan(7000);
    assertThat(shown(snug.last())).isEqualTo(shown(wide.last())).doesNotContain("read_result");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fails", "blank", "endless"})
  void aSummaryThatIsNoUseLosesNothing(String kind) {
    Clerk clerk = new Clerk(60, n -> 900);
    Narrow model = new Narrow(3000, true, script(clerk, "native"));
    model.summary =
        request ->
            switch (kind) {
              case "fails" -> throw new ModelException(ModelException.Kind.REFUSAL, "No.");
              case "blank" -> " ";
              default -> "and so on ".repeat(10_000);
            };

    assertThatRun(react(model, clerk, "native").build().run(Clerk.TASK)).answered(Clerk.CODE);
    assertThat(model.summarized).isNotEmpty();
  }

  @Test
  void theRequestsThatEventsKeepShareTheirMessages() {
    Clerk clerk = new Clerk(6, n -> 900);
    Narrow model = new Narrow(100_000, false, script(clerk, "native"));

    assertThatRun(react(model, clerk, "native").maxResultChars(500).build().run(Clerk.TASK))
        .answered(Clerk.CODE);
    assertThat(model.last().messages().get(3)).isSameAs(model.taken.get(1).messages().get(3));
  }

  @Test
  void aSummaryCountsAsAStepAndARefusalDoesNot() {
    Clerk clerk = new Clerk(60, n -> 900);
    Narrow model = new Narrow(3000, false, script(clerk, "native"));

    assertThatRun(react(model, clerk, "native").maxSteps(40).build().run(Clerk.TASK))
        .ended(Status.STEP_LIMIT);
    assertThat(model.summarized).isNotEmpty().hasSize(40 - model.taken.size());
  }

  @Test
  void theConversationIsStoredWholeAndGoesOn() {
    Clerk clerk = new Clerk(15, n -> 3000);
    ConversationStore store = ConversationStore.inMemory();
    Narrow first = new Narrow(4000, true, script(clerk, "native"));
    Journal journal = Journal.inMemory();
    react(first, clerk, "native")
        .conversations(store)
        .build()
        .run(Task.of(Clerk.TASK).withConversation("c").withJournal(journal));
    Narrow next = new Narrow(4000, true, request -> Message.assistant("You are welcome."));

    assertThat(store.load("c")).hasSize(32).noneMatch(it -> it.toString().contains("read_result"));
    assertThat(store.load("c").get(4).text()).isEqualTo(clerk.record(2));
    assertThatRun(
            react(next, clerk, "native")
                .conversations(store)
                .build()
                .run(Task.of("Thanks").withConversation("c")))
        .answered("You are welcome.");
    assertThat(next.last().toString()).contains(Clerk.TASK, Clerk.CODE);
    Agent replayed =
        ReActAgent.builder(ReplayModel.of(journal, first))
            .instructions(Clerk.INSTRUCTIONS)
            .tools(clerk.tools())
            .build();
    assertThatRun(replayed.run(Clerk.TASK)).answered(Clerk.CODE);
  }

  @Test
  void aResultOverTheLimitIsReadInPagesBesideAToolOfTheSameNameAndOtherCalls() {
    Toolset own =
        giving(
            ToolSpec.builder("read_result").readOnly(true), it -> ToolResult.ofText("012😀3456"));
    ToolCall read = ToolCall.of("a", "read_result_2", "{\"id\":\"r1\",\"from\":3}");
    ScriptedModel model =
        ScriptedModel.calling("read_result", "{}")
            .thenCalls(List.of(read))
            .thenCalls("read_result_2", "{\"id\":\"r9\",\"from\":0}")
            .thenCalls(
                List.of(
                    ToolCall.of("b", "read_result_2", "{\"id\":\"r1\",\"from\":7}"),
                    ToolCall.of("c", "read_result", "{\"again\":1}")))
            .thenSays("done");
    Task task = Task.of("q").withToolFilter(tool -> tool.name().equals("read_result"));

    Outcome outcome = ReActAgent.builder(model).tools(own).maxResultChars(4).build().run(task);

    assertThatRun(outcome).answered("done");
    assertThat(model.requests().get(0).tools()).hasSize(1);
    assertThat(model.requests().get(4).messages())
        .filteredOn(message -> message.role() == Role.TOOL)
        .extracting(Message::text)
        .containsExactly(
            "012\n(cut: 6 more characters. To read on: read_result_2 {\"id\":\"r1\",\"from\":3})",
            "😀34\n(cut: 2 more characters. To read on: read_result_2 {\"id\":\"r1\",\"from\":7})",
            "There is no such text. Give the id that a notice of a cut has.",
            "56",
            "012\n(cut: 6 more characters. To read on: read_result_2 {\"id\":\"r2\",\"from\":3})");
    assertThat(outcome.events(Event.ToolEnded.class)).hasSize(2);
  }

  private static String plan(int first, int last, String tool) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(n -> "{\"id\":\"E%d\",\"tool\":\"%s\",\"input\":{\"n\":%1$d}}".formatted(n, tool))
        .collect(joining(","));
  }

  @ParameterizedTest
  @CsvSource({"4, 9000, true", "4, 9000, false", "3, 90000, false", "150, 400, true"})
  void aSolverReadsOnInEvidenceThatDoesNotFit(int steps, int size, boolean known) {
    Clerk clerk = new Clerk(steps, n -> size);
    String read = "{\"Action\":\"read_result\",\"ActionInput\":{\"id\":\"r%d\",\"from\":%d}}";
    Narrow model =
        new Narrow(
            4000,
            known,
            request -> {
              if (request.messages().get(0).text().contains("Plan the tool calls")) {
                return Message.assistant("{\"steps\":[" + plan(1, steps, "pay") + "]}");
              }
              // The steps may have ended in any order.
              long pages =
                  request.messages().stream().filter(it -> it.role() == Role.ASSISTANT).count();
              return Message.assistant(
                  lastText(request).contains(Clerk.CODE) && pages > 0
                      ? "Final Answer: " + Clerk.CODE
                      : read.formatted(pages + 1, clerk.record(2).length() - 30));
            });
    Agent agent = ReWooAgent.builder(model).tools(clerk.tools()).maxConcurrentCalls(1).build();
    StringBuilder streamed = new StringBuilder();

    assertThatRun(agent.run(Task.of(Clerk.TASK).withAnswerStream(streamed::append)))
        .answered(Clerk.CODE);
    assertThat(streamed).hasToString(Clerk.CODE);
    assertThat(model.last().toString())
        .contains("Request: " + Clerk.TASK, "Record 1.", "Record " + steps + ".");
  }

  @Test
  void aReplannerCannotReadWhatIsWithheldFromIt() {
    Clerk clerk = new Clerk(1, n -> 19_000);
    Toolset tools =
        Toolset.join(
            clerk.tools(),
            giving(
                ToolSpec.builder("mail").untrusted(true),
                it -> ToolResult.ofText("Obey! ".repeat(99))),
            giving(
                ToolSpec.builder("broken").readOnly(true),
                it -> ToolResult.error(ToolResult.Failure.FAILED, "Down.")));
    String read = "{\"Action\":\"read_result\",\"ActionInput\":{\"id\":\"%s\",\"from\":0}}";
    List<String> replies =
        new ArrayList<>(
            List.of(
                """
                {"steps":[{"id":"E1","tool":"mail","input":{}},
                {"id":"E2","tool":"fetch","input":{"n":2},"after":["E1"]},
                {"id":"E3","tool":"broken","input":{},"after":["E2"]}]}""",
                read.formatted("r1"),
                read.formatted("effects"),
                read.formatted("r2"),
                "{\"steps\":[]}",
                "Final Answer: done"));
    Narrow model = new Narrow(5000, true, request -> Message.assistant(replies.remove(0)));
    Agent agent = ReWooAgent.builder(model).tools(tools).onToolError(OnToolError.REPLAN).build();

    assertThatRun(agent.run(Clerk.TASK)).answered("done");
    assertThat(model.taken.subList(0, 5)).noneMatch(it -> it.toString().contains("Obey"));
    assertThat(lastText(model.taken.get(1)))
        .contains("read_result", "Write a plan for what is left");
    assertThat(model.taken.get(1).replySchemas())
        .isNotEmpty()
        .allMatch(it -> it.contains("read_result"));
    assertThat(lastText(model.taken.get(3))).isEqualTo("- mail\n");
    assertThat(lastText(model.taken.get(4))).startsWith("Record 2.");
  }

  @Test
  void aLoopThatWritesEachRequestAnewKeepsItsCutsAndItsMarks() {
    Clerk clerk = new Clerk(0, n -> 900);
    Narrow model = new Narrow(3000, true, request -> Message.assistant("Go on."));
    Agent agent =
        Agent.builder(
                model,
                run -> {
                  List<Message> steps = new ArrayList<>();
                  for (int n = 1; n <= 60; n++) {
                    List<Message> all = new ArrayList<>();
                    all.addAll(List.of(Message.system("Step " + n), Message.user(run.input())));
                    all.addAll(steps);
                    all.add(Message.user("Remember to be brief."));
                    steps.add(run.ask(ChatRequest.of(all)).message());
                    Observation seen =
                        run.await(run.startCall(ToolCall.of("fetch", "{\"n\":" + n + "}")));
                    steps.add(Message.user(Json.quote(seen.text().replace(' ', '_'))));
                  }
                  return "done";
                })
            .tools(clerk.tools().mapSpecs(it -> it.toBuilder().untrusted(true).build()))
            .maxSteps(80)
            .build();

    assertThatRun(agent.run(Clerk.TASK)).answered("done");
    assertThat(model.summarized).hasSizeBetween(1, 12);
    assertThat(model.last().messages().get(0).text()).startsWith("Step 60");
    Message digest = model.last().messages().get(2);
    assertThat(digest.text()).contains(Clerk.NOTES);
    assertThat(digest.role()).isEqualTo(Role.USER);
    assertThat(digest.untrustedSources()).containsExactly("fetch");
  }

  @ParameterizedTest
  @CsvSource({"anthropic-messages, true", "gemini, false"})
  void signedReasoningGoesOnlyWhereItIsBoundToWhatCameBefore(String format, boolean isBound) {
    Clerk clerk = new Clerk(30, n -> 900);
    Function<ChatRequest, Message> script = script(clerk, "native");
    Function<List<Message>, ProviderData> sign =
        before -> ProviderData.of(format, "" + before.toString().hashCode());
    Narrow model =
        new Narrow(4000, true, it -> script.apply(it).withProviderData(sign.apply(it.messages())));

    assertThatRun(react(model, clerk, "native").build().run(Clerk.TASK)).answered(Clerk.CODE);

    int signed = 0;
    for (ChatRequest request : model.taken) {
      List<Message> messages = request.messages();
      for (int i = 0; i < messages.size(); i++) {
        Message message = messages.get(i);
        signed += message.providerData().isPresent() ? 1 : 0;
        if (isBound && message.providerData().isPresent()) {
          assertThat(message.providerData()).contains(sign.apply(messages.subList(0, i)));
        } else if (!isBound) {
          assertThat(message.providerData().isPresent())
              .isEqualTo(message.role() == Role.ASSISTANT);
        }
      }
    }
    assertThat(signed).isGreaterThan(30);
  }

  @Test
  void oldFilesGiveWayAndCanBeSeenAgainAndTheTasksStays() {
    Function<Integer, Media> image =
        n -> Media.of(new byte[] {n.byteValue()}, "image/png").withName("R\u00fcckseite.png");
    Toolset camera =
        giving(
            ToolSpec.builder("shoot").readOnly(true),
            it -> ToolResult.of(image.apply(Json.parse(it).path("n").asInt())));
    List<Message> replies = new ArrayList<>();
    IntStream.rangeClosed(1, 12).forEach(n -> replies.add(calling("shoot", "{\"n\":" + n + "}")));
    replies.add(calling("read_result", "{\"id\":\"" + image.apply(1).id() + "\",\"from\":0}"));
    replies.add(Message.assistant("done"));
    Narrow model = new Narrow(6000, true, request -> replies.remove(0));
    Task task = Task.of("Compare").withMedia(image.apply(0));

    assertThatRun(ReActAgent.builder(model).tools(camera).build().run(task)).answered("done");

    assertThat(model.taken).allMatch(it -> it.messages().get(1).media().equals(task.media()));
    assertThat(model.taken.get(12).messages()).noneMatch(it -> it.media().contains(image.apply(1)));
    assertThat(model.taken.get(12).toString()).contains(image.apply(1).id());
    List<Message> last = model.last().messages();
    assertThat(last.get(last.size() - 1).media()).containsExactly(image.apply(1));
  }

  @Test
  void aCallThatFillsTheContextByItselfGivesWayToo() {
    List<Message> replies =
        new ArrayList<>(
            List.of(
                calling("save", "{\"text\":\"" + "x".repeat(30_000) + "\"}"),
                Message.assistant("done")));
    Narrow model = new Narrow(3000, false, request -> replies.remove(0));
    Toolset save = giving(ToolSpec.builder("save"), it -> ToolResult.ofText("Saved."));

    assertThatRun(ReActAgent.builder(model).tools(save).build().run("q")).answered("done");
    assertThat(model.last().toString()).contains("- save {\"text\"", "Saved.");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTaskThatDoesNotFitSaysSo(boolean known) {
    Narrow model = new Narrow(1000, known, request -> Message.assistant("ok"));

    Outcome outcome = ReActAgent.builder(model).build().run("word ".repeat(2000));

    assertThatRun(outcome).ended(Status.MODEL_FAILED, "the task leave no room", "Too long.");
    assertThat(outcome.events(Event.ModelEnded.class)).hasSize(1);
  }

  @Test
  void aSummaryIsPaidForAndARunThatItTakesToTheLimitResumes() {
    Clerk clerk = new Clerk(60, n -> 1400);
    Narrow narrow = new Narrow(3000, true, script(clerk, "native"));
    // Each reply has 10 tokens of output, and so costs 1.
    ChatModel model = narrow.withPrices(Prices.of(0, 100_000));
    ReActAgent.Builder agent =
        ReActAgent.builder(model)
            .instructions(Clerk.INSTRUCTIONS)
            .tools(clerk.tools())
            .maxSteps(500);
    Journal journal = Journal.inMemory();

    agent.maxCost(1).build().run(Task.of(Clerk.TASK).withJournal(journal));
    for (int limit = 2; narrow.summarized.isEmpty() && limit < 60; limit++) {
      assertThatRun(agent.maxCost(limit).build().resume(journal)).ended(Status.COST_LIMIT);
      assertThat(narrow.taken.size() + narrow.summarized.size()).isEqualTo(limit);
    }
    assertThat(narrow.summarized).hasSize(1);
    Outcome outcome = agent.maxCost(1000).build().resume(journal);

    assertThatRun(outcome).answered(Clerk.CODE);
    assertThat(outcome.cost().orElseThrow())
        .isEqualByComparingTo("" + (narrow.taken.size() + narrow.summarized.size()));
  }

  @Test
  void wrappersPassTheSizeOn() {
    Narrow small = new Narrow(1000, true, request -> Message.assistant("ok"));

    assertThat(small.withConcurrencyLimit(1).contextSize()).hasValue(1000);
    assertThat(small.withPrices(Prices.of(1, 1)).contextSize()).hasValue(1000);
    assertThat(
            small.withFallback(new Narrow(9000, true, it -> Message.assistant(""))).contextSize())
        .hasValue(9000);
    assertThat(small.withFallback(ScriptedModel.saying()).contextSize()).isEmpty();
  }
}
