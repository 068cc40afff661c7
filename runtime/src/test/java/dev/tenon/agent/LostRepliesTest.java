package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.journal.Journal;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A tool that pays, and then does not hear back. */
class LostRepliesTest {
  private final AtomicInteger payments = new AtomicInteger();

  private static Exception timeout() {
    return new SocketTimeoutException("Read timed out");
  }

  static Stream<Exception> lost() {
    Exception triedAgain = new ConnectException("Connection refused");
    triedAgain.addSuppressed(new SocketException("Connection reset"));
    return Stream.of(
        timeout(),
        new HttpTimeoutException("request timed out"),
        new InterruptedIOException("timeout"),
        new TimeoutException(),
        new SocketException("Broken pipe"),
        new EOFException(),
        new ClosedChannelException(),
        new SSLException("Unsupported record version"),
        new IOException("unexpected end of stream on http://bank/..."),
        new IOException("Premature EOF"),
        new SQLTimeoutException(),
        new SQLRecoverableException(),
        new SQLException("An I/O error occurred", "08006"),
        new SQLException("canceling statement", "57014"),
        new IllegalStateException("DEADLINE_EXCEEDED: after 2s"),
        new IllegalStateException("The bank failed: Read timed out"),
        new CompletionException(new UncheckedIOException(new SocketException("Socket closed"))),
        new ExecutionException(new IllegalStateException("bank", new TimeoutException())),
        triedAgain);
  }

  static Stream<Exception> known() {
    Exception circular = new IllegalStateException("one");
    circular.initCause(new IllegalStateException("other", circular));
    return Stream.of(
        new ConnectException("Connection timed out"),
        new UnknownHostException("bank"),
        new HttpConnectTimeoutException("HTTP connect timed out"),
        new SocketTimeoutException("Connect timed out"),
        new SSLHandshakeException("No trusted certificate"),
        new SQLException("The connection attempt failed", "08001", timeout()),
        new SQLException("Communications link failure", "08S01", new ConnectException()),
        new SQLTransientConnectionException(
            "pool - Connection is not available, request timed out after 30000ms"),
        new SQLException("duplicate key", "23505"),
        new RetryableException("Nothing was booked", timeout()),
        new FileNotFoundException("timeout.txt"),
        new IllegalArgumentException("timeout must be positive"),
        circular);
  }

  private Toolset failing(ToolSpec.Builder spec, Exception thrown) {
    return tool(
        spec,
        () -> {
          payments.incrementAndGet();
          throw thrown;
        });
  }

  private static ReActAgent.Builder twice(Toolset tools) {
    return ReActAgent.builder(
            ScriptedModel.calling("pay", "{}").thenCalls("pay", "{}").thenSays("sorry"))
        .tools(tools);
  }

  @ParameterizedTest
  @MethodSource("lost")
  void theModelIsNotInvitedToPayAgain(Exception thrown) {
    Outcome outcome = twice(failing(writing("pay"), thrown)).build().run("q");

    assertThatRun(outcome).ended(Status.EFFECT_UNKNOWN, "unknown").askedModel(1);
    assertThat(outcome.unknownEffects()).extracting(ToolCall::name).containsExactly("pay");
    assertThat(outcome.cause()).containsSame(thrown);
    assertThat(payments).hasValue(1);
  }

  @ParameterizedTest
  @MethodSource("known")
  void anyOtherFailureGoesToTheModel(Exception thrown) {
    assertThatRun(twice(failing(writing("pay"), thrown)).build().run("q")).answered("sorry");
  }

  @Test
  void aRealClientIsUnderstood() throws Exception {
    HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    Toolset pay;
    try (ServerSocket bank = new ServerSocket(0, 1, InetAddress.getAllByName("127.0.0.1")[0])) {
      HttpRequest post =
          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + bank.getLocalPort()))
              .POST(HttpRequest.BodyPublishers.noBody())
              .build();
      pay =
          tool(
              writing("pay"), () -> client.send(post, HttpResponse.BodyHandlers.ofString()).body());
      Future<Integer> hangingUp =
          Fixtures.inBackground(
              () -> {
                try (Socket socket = bank.accept()) {
                  return socket.getInputStream().read(new byte[4096]);
                }
              });

      assertThat(pay.call("pay", "{}").failure()).contains(ToolResult.Failure.TIMED_OUT);
      assertThat(hangingUp.get()).isPositive();
    }
    assertThat(pay.call("pay", "{}").failure()).contains(ToolResult.Failure.FAILED);
  }

  @Test
  void aToolThatOnlyReadsJustFails() {
    assertThatRun(twice(failing(reading("pay"), timeout())).build().run("q")).answered("sorry");
  }

  @Test
  void onlyAnIdempotentToolIsTriedAgain() {
    assertThatRun(twice(failing(writing("pay"), timeout())).toolAttempts(2).build().run("q"))
        .ended(Status.EFFECT_UNKNOWN);
    assertThat(payments).hasValue(1);

    Toolset idempotent = failing(writing("pay").idempotent(true), timeout());
    assertThatRun(twice(idempotent).toolAttempts(2).build().run("q")).ended(Status.EFFECT_UNKNOWN);
    assertThat(payments).hasValue(3);
  }

  @Test
  void noPlanIsMadeAnewAndNoParentGoesOn() {
    Agent planner =
        ReWooAgent.builder(ScriptedModel.saying(plan("pay"), plan("pay"), "done"))
            .tools(failing(writing("pay"), timeout()))
            .onToolError(OnToolError.REPLAN)
            .build();
    Agent parent =
        ReActAgent.builder(ScriptedModel.calling("rewoo", "\"q\"").thenSays("sorry"))
            .tools(planner.asTool())
            .build();

    Outcome outcome = parent.run("q");

    assertThatRun(outcome).ended(Status.EFFECT_UNKNOWN).askedModel(2);
    assertThat(outcome.effects()).extracting(ToolCall::name).containsExactly("pay");
    assertThat(payments).hasValue(1);
  }

  @Test
  void withAJournalAPersonDecides() {
    Journal journal = Journal.inMemory();
    Agent agent =
        ReActAgent.builder(ScriptedModel.calling("pay", "{}").thenSays("paid"))
            .tools(failing(writing("pay"), timeout()))
            .build();
    agent.run(Task.of("q").withJournal(journal));

    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    SavedRun saved = SavedRun.read(journal);
    assertThat(saved.waiting())
        .extracting(Hold::reason)
        .containsExactly(Hold.Reason.EFFECT_UNKNOWN);
    saved.confirm(saved.waiting().get(0).id(), "ada", ToolResult.ofText("ok"));

    assertThatRun(agent.resume(journal)).answered("paid");
    assertThat(payments).hasValue(1);
  }
}
