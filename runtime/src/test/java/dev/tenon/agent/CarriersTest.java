package dev.tenon.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.Journal;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CarriersTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();
  private static final ThreadCarrier CARRIER =
      new ThreadCarrier() {
        @Override
        public Runnable carry(Runnable task) {
          return ThreadCarrier.of(USER).carry(task);
        }

        @Override
        public Optional<String> user() {
          return Optional.ofNullable(USER.get());
        }
      };
  private static final Toolset WHO =
      Toolset.of(
          ToolSpec.builder("who")
              .returnDirect(true)
              .inputSchema(
                  "{\"type\":\"object\",\"properties\":{\"q\":{\"type\":\"string\"}},\"required\":[\"q\"]}")
              .build(),
          (arguments, context) -> ToolResult.ofText(String.valueOf(USER.get())));

  @Test
  void anAgentTakesOnTheCarriersOfItsToolsAndMembers() {
    Agent member =
        SequentialAgent.builder()
            .name("member")
            .then(Agent.ofTool(CARRIER.attachTo(WHO), "who"))
            .build();
    Agent top =
        ReActAgent.builder(ScriptedModel.calling("member", "{\"input\":\"x\"}").thenSays("ok"))
            .tools(member.asTool())
            .build();
    USER.set("requester");

    Outcome outcome = top.run("Go");

    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(ended -> ended.result().text())
        .containsExactly("requester", "requester");
  }

  @Test
  void aRunIsResumedOnlyAsItsUser() {
    Agent agent = Agent.ofTool(WHO, "who").inside(Hooks.of(List.of(), List.of(CARRIER)));
    Journal journal = Journal.inMemory();
    USER.set("requester");
    agent.run(Task.of("Go").withJournal(journal));

    USER.set("approver");
    assertThat(agent.resume(journal).reason())
        .startsWith("The run was started as \"requester\", and cannot be resumed as \"approver\".");
    USER.remove();
    assertThat(agent.resume(journal).status()).isEqualTo(Outcome.Status.JOURNAL_FAILED);
    USER.set("requester");
    assertThat(agent.resume(journal).text()).isEqualTo("requester");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBrokenTracerDoesTheRunNoHarm(boolean starts) {
    Tracer broken =
        new Tracer() {
          @Override
          public Runnable carry(Runnable task) {
            return task;
          }

          @Override
          public Span start(Start start) {
            if (!starts) {
              throw new IllegalStateException("start");
            }
            return new Span() {
              @Override
              public Runnable enter() {
                throw new IllegalStateException("enter");
              }

              @Override
              public void end(Event.Ended ended) {
                throw new IllegalStateException("end");
              }
            };
          }
        };

    assertThat(
            ReActAgent.builder(ScriptedModel.saying("ok")).tracer(broken).build().run("Go").text())
        .isEqualTo("ok");
  }
}
