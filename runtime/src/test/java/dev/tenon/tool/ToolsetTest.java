package dev.tenon.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ToolsetTest {
  private static Toolset tool(String name) {
    return tool(ToolSpec.builder(name).build(), () -> name);
  }

  private static Toolset tool(ToolSpec spec, Callable<String> body) {
    return Toolset.of(spec, (arguments, context) -> ToolResult.ofText(body.call()));
  }

  private static Toolset throwing(Throwable thrown) {
    Dispatcher dispatcher =
        new Dispatcher() {
          @Override
          public String version() {
            return Version.CURRENT;
          }

          @Override
          public List<ToolSpec> specs() {
            return List.of(ToolSpec.builder("f").build());
          }

          @Override
          public ToolResult dispatch(Object target, String tool, Call call) throws Throwable {
            throw thrown;
          }
        };
    return Dispatcher.bind(dispatcher, null);
  }

  @Test
  void joiningKeepsTheOrderAndRefusesAClash() {
    assertThat(Toolset.join(tool("b"), tool("a")).specs())
        .extracting(ToolSpec::name)
        .containsExactly("b", "a");
    assertThatThrownBy(() -> Toolset.join(tool("a"), tool("a")))
        .hasMessageContaining("Two tools are named a");
  }

  @Test
  void aToolThatIsFilteredOutCannotBeCalled() {
    Toolset tools =
        Toolset.join(tool("read"), tool("wipe")).filter(spec -> spec.name().equals("read"));

    assertThat(tools.call("wipe", "{}").failure()).contains(Failure.UNKNOWN_TOOL);
    assertThat(tools.call("read", null).text()).isEqualTo("read");
  }

  @Test
  void aPrefixRenamesAndMustLeaveALegalName() {
    assertThat(tool("pay").prefixed("bank__").call("bank__pay", "").text()).isEqualTo("pay");
    assertThatThrownBy(() -> tool("pay").prefixed("my bank "))
        .hasMessageContaining("cannot be a tool's name");
  }

  @Test
  void anUnknownNameIsAnsweredWithTheNearest() {
    assertThat(Toolset.join(tool("search"), tool("fetch")).call("serch", "{}").text())
        .contains("Did you mean search?", "search, fetch");
  }

  @Test
  void aCheckRunsNothingAndAsksForNoApproval() {
    AtomicInteger runs = new AtomicInteger();
    Toolset tools =
        tool(
            ToolSpec.builder("f").requiresApproval(true).build(),
            () -> "" + runs.incrementAndGet());

    assertThat(tools.check("f", "{}", ToolContext.empty())).isEmpty();
    assertThat(tools.check("f", "{\"x\":1}", ToolContext.empty()).orElseThrow().failure())
        .contains(Failure.BAD_ARGUMENTS);
    assertThat(tools.check("g", "{}", ToolContext.empty()).orElseThrow().failure())
        .contains(Failure.UNKNOWN_TOOL);
    assertThat(runs).hasValue(0);
  }

  @Test
  void anInterceptorCannotCarryAnApprovalOverToOtherArguments() {
    Toolset tools = tool(ToolSpec.builder("f").requiresApproval(true).build(), () -> "ran");
    ToolContext approved = ToolContext.empty().withApproval("f", "{}");

    assertThat(tools.call("f", "{}", approved).text()).isEqualTo("ran");
    assertThat(
            tools
                .withInterceptor(chain -> chain.proceed("{ }", chain.context()))
                .call("f", "{}", approved)
                .failure())
        .contains(Failure.REFUSED);
  }

  @Test
  void theLastInterceptorAddedIsTheOutermost() {
    Toolset tools =
        tool("f")
            .withInterceptor(chain -> ToolResult.ofText("(" + chain.proceed().text() + ")"))
            .withInterceptor(chain -> ToolResult.ofText("[" + chain.proceed().text() + "]"));

    assertThat(tools.call("f", "").text()).isEqualTo("[(f)]");
    assertThat(tools.withInterceptor(chain -> null).call("f", "").text())
        .contains("an interceptor returned null");
  }

  @Test
  void whatAToolThrowsIsKeptForTheApplicationAndToldWithoutATrace() {
    for (Throwable thrown :
        List.of(
            new IOException("why"),
            new AssertionError("why"),
            new NoClassDefFoundError("why"),
            new StackOverflowError("why"))) {
      ToolResult result = throwing(thrown).call("f", "");

      assertThat(result.failure()).contains(Failure.FAILED);
      assertThat(result.text()).isEqualTo("f failed: why");
      assertThat(result.json()).isEqualTo("\"f failed: why\"");
      assertThat(result.cause()).containsSame(thrown);
    }
  }

  @Test
  void runningOutOfMemoryIsNotAResult() {
    assertThatThrownBy(() -> throwing(new OutOfMemoryError()).call("f", ""))
        .isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void anInterruptIsNotLost() {
    assertThat(throwing(new InterruptedException()).call("f", "").isError()).isTrue();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aBrokenHookOnErrorsStillHidesTheMessage() {
    Toolset tools = throwing(new IOException("password=1"));

    assertThat(tools.withErrorWording((spec, thrown) -> "Try later.").call("f", "").text())
        .isEqualTo("Try later.");
    assertThat(tools.withErrorWording((spec, thrown) -> null).call("f", "").text())
        .isEqualTo("f failed.");
  }

  @Test
  void aCallThatIsLateIsSaidToHaveAnUnknownEffectUnlessItOnlyReads() {
    ToolSpec spec = ToolSpec.builder("f").timeout(Duration.ofMillis(1)).build();
    Callable<String> forever =
        () -> {
          new CountDownLatch(1).await();
          return "never";
        };

    ToolResult late = tool(spec, forever).call("f", "");

    assertThat(late.failure()).contains(Failure.TIMED_OUT);
    assertThat(late.text())
        .isEqualTo("f did not end within 1 ms. Whether it had its effect is unknown.");
    assertThat(tool(spec.toBuilder().readOnly(true).build(), forever).call("f", "").text())
        .doesNotContain("unknown");
  }

  @Test
  void aToolWithATimeoutStillGivesItsResultsAndItsFaults() {
    Toolset tools = tool(ToolSpec.builder("f").timeout(Duration.ofHours(1)).build(), () -> "ran");

    assertThat(tools.call("f", "").text()).isEqualTo("ran");
    assertThat(tools.call("f", "{").failure()).contains(Failure.BAD_ARGUMENTS);
  }

  @Test
  void halfASurrogatePairIsEscapedInJson() {
    assertThat(ToolResult.ofText("\ud800 \ud83d\ude00\n").json())
        .isEqualTo("\"\\ud800 \ud83d\ude00\\n\"");
  }

  @Test
  void aContextIsNeverChangedInPlace() {
    ToolContext first = ToolContext.of(String.class, "a");
    ToolContext second = first.with(String.class, "b").withCallId("c");

    assertThat(first.find(String.class)).contains("a");
    assertThat(first.callId()).isEmpty();
    assertThat(second.find(String.class)).contains("b");
    assertThat(second.find(CharSequence.class)).isEmpty();
  }
}
