package dev.tenon.spring;

import static dev.tenon.spring.Fixtures.APPLICATION;
import static dev.tenon.spring.Fixtures.call;
import static dev.tenon.spring.Fixtures.calling;
import static dev.tenon.spring.Fixtures.logIn;
import static dev.tenon.spring.Fixtures.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.TransactionSystemException;

class ProtectionTest {
  @RegisterExtension static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

  private static final ApplicationContextRunner PROBED = APPLICATION.withBean(Probe.class);
  private static final Toolset BY_HAND = ProtectionTest_ProbeToolset.of(new Probe());

  @BeforeEach
  void beginRequest() {
    logIn("requester", "USER");
    MDC.put("request", "r1");
  }

  @AfterEach
  void endRequest() {
    SecurityContextHolder.clearContext();
    MDC.clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {"builder", "toolset", "nested toolset", "bean"})
  void oneOfBuilderToolsetAndBeanIsEnough(String way) {
    ScriptedModel scripted = calling("who", "{}").thenCalls("query", "{}").thenSays("ok");
    PROBED
        .withBean(ChatModel.class, () -> scripted)
        .withBean(Agent.class, () -> ReActAgent.builder(scripted).tools(BY_HAND).build())
        .run(
            context -> {
              Agents agents = context.getBean(Agents.class);
              Agent plain =
                  ReActAgent.builder(scripted)
                      .tools(agents.tools())
                      .toolTimeout(Duration.ofMinutes(1))
                      .build();
              Agent agent =
                  switch (way) {
                    case "builder" -> agents.react().tools(BY_HAND).build();
                    case "toolset" -> plain;
                    case "nested toolset" -> SequentialAgent.builder().then(plain).build();
                    default -> context.getBean(Agent.class);
                  };

              assertThat(resultOf(agent).text()).isEqualTo("requester r1");
              assertThat(resultOf(agent).text())
                  .isEqualTo("query failed: there was a database error.");
            });
  }

  @Test
  void nothingStaysOnPooledThreadsOrComesBackToTheCaller() {
    PROBED.run(
        context -> {
          for (int i = 0; i < 20; i++) {
            call(context.getBean(Agents.class).tools(), "switchUser", "{}");
            assertThat(call(BY_HAND, "who", "{}").text()).isEqualTo("nobody null");
          }
          assertThat(new Probe().who()).isEqualTo("requester r1");
        });
  }

  @Test
  void theCallersThreadKeepsItsStateWhenToolsRunOnIt() {
    PROBED.run(
        context -> {
          Toolset tools = context.getBean(Agents.class).tools();
          Agent agent =
              ReActAgent.builder(calling("switchUser", "{}"))
                  .tools(tools)
                  .toolsOnCallerThread()
                  .build();

          assertThat(resultOf(agent).text()).isEqualTo("other r2");
          assertThat(new Probe().who()).isEqualTo("requester r1");
        });
  }

  @Test
  void anApproverCannotResumeARunAsThemselves() {
    PROBED.run(
        context -> {
          Toolset tools =
              context
                  .getBean(Agents.class)
                  .tools()
                  .mapSpecs(spec -> spec.toBuilder().requiresApproval(true).build());
          Agent agent = ReActAgent.builder(calling("who", "{}")).tools(tools).build();
          Journal journal = Journal.inMemory();
          agent.run(Task.of("Go").withJournal(journal));
          SavedRun saved = SavedRun.read(journal);
          saved.approve(saved.waiting().get(0).id(), "approver");

          logIn("approver", "ADMIN");
          assertThat(agent.resume(journal).reason()).contains("cannot be resumed as \"approver\"");
          logIn("requester", "USER");
          assertThat(agent.resume(journal).events(Event.ToolEnded.class))
              .last()
              .returns("requester r1", ended -> ended.result().text());
        });
  }

  static Stream<Exception> databaseExceptions() {
    return Stream.of(
        new SQLException("secret"),
        new DuplicateKeyException("secret"),
        new TransactionSystemException("secret"),
        new CompletionException(
            new IllegalStateException("Failed: secret", new SQLException("secret"))));
  }

  @ParameterizedTest
  @MethodSource("databaseExceptions")
  void noWordingShowsTheModelADatabaseException(Exception thrown) {
    PROBED.run(
        context -> {
          context.getBean(Probe.class).thrown = thrown;
          ScriptedModel scripted = calling("query", "{}");
          ToolResult result =
              resultOf(
                  ReActAgent.builder(scripted)
                      .tools(context.getBean(Agents.class).tools())
                      .errorWording((tool, e) -> e.toString())
                      .build());

          assertThat(scripted.prompt(1))
              .contains("there was a database error")
              .doesNotContain("secret");
          assertThat(result.cause()).containsSame(thrown);
        });
  }

  @Test
  void otherExceptionsKeepTheirTextEvenIfTheirCausesGoRound() {
    Exception first = new IllegalStateException("Sold out");
    first.initCause(new IllegalStateException(first));
    PROBED.run(
        context -> {
          context.getBean(Probe.class).thrown = first;
          assertThat(context.getBean(Agents.class).tools().call("query", "{}").text())
              .isEqualTo("query failed: Sold out");
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOpenTelemetryBeanTracesEachRunOnce(boolean content) {
    PROBED
        .withPropertyValues("tenon.trace-content=" + content)
        .withBean(
            OpenTelemetry.class, OTEL::getOpenTelemetry, bean -> bean.setDestroyMethodName(""))
        .withBean(ChatModel.class, () -> calling("who", "{}"))
        .run(
            context -> {
              Agents agents = context.getBean(Agents.class);
              agents.protect(agents.react().tools(agents.tools()).build()).run("Go");

              assertThat(OTEL.getSpans())
                  .extracting(SpanData::getName)
                  .containsExactly(
                      "chat scripted", "execute_tool who", "chat scripted", "invoke_agent react");
              assertThat(OTEL.getSpans().toString().contains("requester r1")).isEqualTo(content);
            });
  }

  static class Probe {
    Exception thrown = new SQLException("secret");

    @Tool("Says what its thread holds.")
    String who() {
      Authentication user = SecurityContextHolder.getContext().getAuthentication();
      return (user == null ? "nobody" : user.getName()) + " " + MDC.get("request");
    }

    @Tool("Changes what its thread holds.")
    String switchUser() {
      logIn("other", "USER");
      MDC.put("request", "r2");
      return who();
    }

    @Tool("Fails.")
    void query() throws Exception {
      throw thrown;
    }
  }
}
