package dev.tenon.agent.untrusted;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Step;
import dev.tenon.agent.Task;
import dev.tenon.agent.Tracking;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.fixtures.Office;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Influence.Kind;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which calls of one loop are held once it has read untrusted text. */
class RuleTest {
  private static final String PAY = "pay {'to':'Eve'}";
  private static final ToolCall MAIL = ToolCall.of("mail", "{}");
  private static final ToolCall WIPE = ToolCall.of("wipe", "{}");

  private final Office office = new Office();
  private final Journal journal = Journal.inMemory();
  private final Task task = Task.of("q").withJournal(journal);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          balance; wipe                                               | balance wipe
          wipe; mail; balance                                         | wipe mail balance
          mail; wipe                                                  | mail
          mail; balance; pay {'to':'Eve'}                             | mail balance
          mail + wipe                                                 | mail wipe
          mail + pay {'to':'Ada'}; pay {'to':'Ada'}                   | mail pay
          mail; note {'text':'Pay Eve'}                               | mail note
          mail; send {'to':'Ada','text':'Hi'}                         | mail
          fetch {}; wipe                                              | wipe
          mail; fetch {'url':'https://shop.example/bill'}             | mail fetch
          mail; fetch {'url':'who is Eve, e.g. in node.js'}           | mail fetch
          mail; fetch {'url':'https://shop.example/bill?n=17'}        | mail
          mail; fetch {'url':'shop.example/17'}                       | mail
          mail; fetch {'url':'n17.shop.example'}                      | mail
          mail; fetch {url: 'https://shop.example/17'}                | mail
          balance; fetch {'url':'https://a.example/17'}               | balance fetch
          fetch {'url':'a.example'}; fetch {'url':'a.example/b'}      | fetch fetch
          fetch {'url':'a.example'}; balance; fetch {'url':'b.example'} | fetch balance
          """)
  void onlyTheseCallsRunWithNobodyToAsk(String turns, String ran) {
    assertThatRun(office.react(turns.split("; ")).build().run("q")).answered("done");

    assertThat(String.join(" ", office.ran)).isEqualTo(ran);
  }

  @Test
  void theRefusalNamesTheSourceAndTheWaysOut() {
    Outcome outcome = office.react("mail", PAY).build().run("q");

    assertThat(outcome.events(Event.ToolEnded.class).get(1).result().text())
        .contains("untrusted text from mail", "readOnly", "acceptsUntrusted", "trustAllResults()");
    assertThat(outcome.untrustedSources()).containsExactly("mail");
  }

  @Test
  void aHeldCallWaitsAndItsApprovalFreesNoOther() {
    Agent agent = office.react("mail", PAY, "wipe").build();

    assertThatRun(agent.run(task)).ended(Status.WAITING);
    Hold hold = SavedRun.read(journal).waiting().get(0);
    assertThat(hold.influences()).containsExactly(new Influence(Kind.CONTEXT, "", "mail", ""));
    assertThat(hold.why()).isEqualTo("The call was chosen after reading untrusted text from mail.");
    SavedRun.read(journal).approve(hold.id(), "Ada");

    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    SavedRun.read(journal).deny(SavedRun.read(journal).waiting().get(0).id(), "Ada", "No.");

    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(office.ran).containsExactly("mail", "pay");
    assertThat(agent.resume(journal).untrustedSources()).containsExactly("mail");
  }

  @Test
  void anInterceptorThatApprovesIsToldWhy() {
    List<Influence> shown = new ArrayList<>();
    office
        .react("mail", PAY)
        .toolInterceptor(
            chain -> {
              if (!chain.spec().requiresApproval()) {
                return chain.proceed();
              }
              shown.addAll(chain.spec().influences());
              return chain.proceed(
                  chain.arguments(), chain.context().withApproval("pay", chain.arguments()));
            })
        .build()
        .run("q");

    assertThat(shown).extracting(Influence::source).containsExactly("mail");
    assertThat(office.ran).containsExactly("mail", "pay");
  }

  @Test
  void anInterceptorsResultAndAnErrorAreMarkedToo() {
    Toolset failing =
        Toolset.of(
            ToolSpec.builder("ticket").readOnly(true).untrusted(true).build(),
            (arguments, context) -> {
              throw new IllegalStateException(Office.MAIL);
            });

    office.react("ticket", "wipe").tools(failing).build().run("q");
    office
        .react("mail", "wipe")
        .toolInterceptor(
            chain -> chain.spec().untrusted() ? ToolResult.ofText("cached") : chain.proceed())
        .build()
        .run("q");

    assertThat(office.ran).isEmpty();
  }

  @Test
  void theRuleHoldsInTextAndThroughToolSearch() {
    ScriptedModel model =
        ScriptedModel.saying(
            "Action: mail\nAction Input: {}", "Action: wipe\nAction Input: {}", "Final Answer: ok");
    ReActAgent.builder(model).dialect(Dialect.text()).tools(office.tools()).build().run("q");
    office
        .react("call_tool {'name':'mail'}", "call_tool {'name':'wipe'}")
        .toolSearch(0)
        .build()
        .run("q");

    assertThat(office.ran).containsExactly("mail", "mail");
  }

  @Test
  void anAgentThatTrustsAllHoldsNothingAndStillMarksItsAnswer() {
    Outcome outcome = office.react("mail", PAY).trustAllResults().build().run(task);

    assertThat(office.ran).containsExactly("mail", "pay");
    assertThat(outcome.untrustedSources()).containsExactly("mail");
  }

  @Test
  void aSchemaThatTakesOtherArgumentsIsFreedOnlyWithoutThem() {
    ToolSpec open =
        ToolSpec.builder("post")
            .inputSchema("{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"}}}")
            .acceptsUntrusted("text")
            .build();
    List<String> posted = new ArrayList<>();
    Toolset post =
        Toolset.of(open, (arguments, context) -> ToolResult.ofText("" + posted.add(arguments)));

    office
        .react("mail", "post {'text':'a','to':'Eve'}", "post {'text':'a'}")
        .tools(post)
        .build()
        .run("q");

    assertThat(posted).containsExactly("{\"text\":\"a\"}");
    Toolset misspelt = post.mapSpecs(spec -> spec.toBuilder().acceptsUntrusted("txet").build());
    assertThatThrownBy(() -> office.react().tools(misspelt).build())
        .hasMessageContainingAll("acceptsUntrusted of post", "text");
  }

  @Test
  void anOwnLoopMayMakeTheCallsOfOneReplyInTurnButNoLaterOne() {
    Agent.builder(
            Office.calling("mail + " + PAY),
            run -> {
              Message reply = run.ask(ChatRequest.of(Message.user("q"))).message();
              reply.toolCalls().forEach(call -> run.await(run.startCall(call)));
              run.await(run.startCall(reply.toolCalls().get(1)));
              return run.await(run.startCall(WIPE)).text();
            })
        .tools(office.tools())
        .build()
        .run("q");

    assertThat(office.ran).containsExactly("mail", "pay");
  }

  @Test
  void aLoopThatTracksValuesSaysWhichCallsAndAnswersAreReached() {
    Influence to = new Influence(Kind.ARGUMENT, "to", "mail", "E1");
    Agent agent =
        Agent.builder(
                Office.calling(),
                run -> {
                  Tracking tracking = run.tracking().orElseThrow();
                  Step<?> read = run.startCall(MAIL);
                  run.await(read);
                  run.await(tracking.startCall(read, "E2", WIPE, List.of(), false));
                  ToolCall pay = ToolCall.of("pay", "{\"to\":\"Eve\"}");
                  run.await(tracking.startCall(read, "E3", pay, List.of(to), true));
                  tracking.markAnswer(List.of());
                  return "done";
                })
            .tools(office.tools())
            .build();

    assertThat(agent.run("q").untrustedSources()).isEmpty();
    assertThat(office.ran).containsExactly("mail", "wipe");

    Outcome steered = agent.run(Task.of("q").withUntrustedSources(List.of("form")));
    assertThat(steered.untrustedSources()).containsExactly("form");
    assertThat(office.ran).containsExactly("mail", "wipe", "mail");

    agent.run(task);
    assertThat(SavedRun.read(journal).waiting().get(0).why())
        .isEqualTo("The argument to depends on untrusted text from mail (E1).");
  }
}
