package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.internal.Pending;
import dev.tenon.processor.model.Constraint;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a generated toolset does with contexts, approvals, proxies and plans. */
class GeneratedToolsetTest {
  private static final String PENDING = Json.quote(Pending.VALUE);
  private static final ToolContext PLANNING = ToolContext.of(Pending.class, Pending.ALLOWED);

  @TempDir static Path folder;
  private static Build build;
  private static Toolset tools;

  @BeforeAll
  static void compile() throws Exception {
    build =
        new Build(folder)
            .source(
                "Bank",
                Case.IMPORTS
                    + """
                    public class Bank {
                      sealed interface Pay {}
                      record Card(@Size(min = 20) String number, int month) implements Pay {
                        Card { throw new IllegalStateException("secret " + number); }
                      }
                      enum Mode { FAST }
                      @ToolAdapter static Thread thread(String name) { throw new IllegalStateException(name); }
                      @Tool("d") String who(@Param(fromContext = true) UUID tenant, dev.tenon.tool.ToolContext c) {
                        return tenant + " " + c.callId();
                      }
                      @Tool(value = "d", requiresApproval = true, sequential = true, idempotent = true,
                          returnDirect = true, timeout = "1.5m")
                      String pay(int sum) { return "paid " + sum; }
                      @Tool("d") String plan(List<Pay> pays, Map<String, @Min(1) Integer> counts, Mode mode,
                          Thread thread, Optional<LocalDate> day, Set<Object> any) { throw new AssertionError(); }
                      @Tool("d") String echo(String text) { return text; }
                      @Tool(untrusted = true) static class Inbox {
                        public String read() { return "a"; }
                        @Tool(value = "d", readOnly = true) public String peek() { return "b"; }
                        @Tool(value = "d", untrusted = false)
                        public void send(String to, @Param(name = "body", acceptsUntrusted = true) String text) {}
                      }
                      static class Web { public String page() { return "c"; } }
                      @dev.tenon.annotations.ToolsOf(value = Web.class, untrusted = true) interface Outside {}
                      @dev.tenon.annotations.ToolRegistry(Inbox.class) interface All {}
                      static class Proxy extends Bank { @Override String echo(String text) { return "proxied"; } }
                    }""")
            .succeed();
    tools = build.toolset("BankToolset");
  }

  @Test
  void aContextValueAndTheCallsIdReachTheMethod() {
    UUID tenant = new UUID(0, 1);

    assertThat(tools.call("who", "{}", ToolContext.of(UUID.class, tenant).withCallId("c1")).text())
        .isEqualTo(tenant + " c1");
    assertThat(tools.call("who", "{\"tenant\":\"" + tenant + "\"}").failure())
        .contains(Failure.REFUSED);
  }

  @Test
  void anApprovalCoversItsExactArgumentsOnly() {
    ToolContext approved = ToolContext.empty().withApproval("pay", "{\"sum\":1}");

    assertThat(tools.call("pay", "{\"sum\":1}", approved).text()).isEqualTo("paid 1");
    assertThat(tools.call("pay", "{\"sum\":2}", approved).failure()).contains(Failure.REFUSED);
  }

  @Test
  void theProcessorAndTheRuntimeKnowTheSameRules() {
    assertThat(Arrays.toString(Constraint.Rule.values()))
        .isEqualTo(Arrays.toString(dev.tenon.tool.json.Rule.values()));
  }

  @Test
  void theMarksOnUntrustedTextComeFromTheMethodItsClassOrOutside() throws Exception {
    Toolset inbox = build.toolset("Bank_InboxToolset");

    assertThat(inbox.specs())
        .filteredOn(ToolSpec::untrusted)
        .map(ToolSpec::name)
        .containsExactly("read", "peek");
    assertThat(inbox.spec("send").orElseThrow().acceptsUntrusted()).containsExactly("body");
    assertThat(build.toolset("Bank_OutsideToolset").call("page", "{}").untrustedSources())
        .containsExactly("page");
    assertThat(build.toolset("Bank_AllToolset").spec("read").orElseThrow().untrusted()).isTrue();
  }

  @Test
  void theSpecCarriesTheAnnotationsMembers() {
    ToolSpec pay = tools.spec("pay").orElseThrow();

    assertThat(
            List.of(
                pay.requiresApproval(),
                pay.sequential(),
                pay.idempotent(),
                pay.returnDirect(),
                pay.readOnly()))
        .containsExactly(true, true, true, true, false);
    assertThat(pay.timeout()).contains(Duration.ofSeconds(90));
  }

  @Test
  void eachToolsNameIsAConstantAndSurvivesAPrefix() throws Exception {
    assertThat(build.load("BankToolset").getField("ECHO").get(null)).isEqualTo("echo");
    assertThat(tools.prefixed("bank_").call("bank_echo", "\"hi\"").text()).isEqualTo("hi");
  }

  @Test
  void aSubclassProxysOverrideIsCalled() throws Exception {
    Object proxied =
        build
            .load("BankToolset")
            .getMethod("of", build.load("Bank"))
            .invoke(null, build.instance("Bank$Proxy"));

    assertThat(((Toolset) proxied).call("echo", "\"hi\"").text()).isEqualTo("proxied");
  }

  @Test
  void aPendingValueFitsAnySlotAndNothingIsBuiltFromIt() {
    String arguments =
        """
        {"pays":[?,{"type":?},{"type":"Card","number":?,"month":1}],"counts":{"k":?},
         "mode":?,"thread":?,"day":?,"any":[?,?,{"k":?}]}""";

    assertThat(tools.check("plan", arguments.replace("?", PENDING), PLANNING)).isEmpty();
    assertThat(tools.check("plan", PENDING, PLANNING)).isEmpty();
  }

  @Test
  void faultsBesideAPendingValueAreStillReported() {
    String arguments =
        "{\"pays\":[{\"type\":\"Card\",\"number\":?,\"month\":\"May\"}],\"counts\":?,\"mode\":\"SLOW\",\"thread\":?}";

    assertThat(
            tools
                .check("plan", arguments.replace("?", PENDING), PLANNING)
                .orElseThrow()
                .text()
                .lines()
                .skip(1))
        .map(line -> line.substring(2, line.indexOf(':')))
        .containsExactly("pays[0].month", "mode", "any");
  }

  @Test
  void thePendingStringIsOrdinaryOutsideACheckThatAllowsIt() {
    assertThat(tools.check("pay", PENDING, ToolContext.empty())).isPresent();
    assertThat(tools.call("echo", PENDING, PLANNING).text()).isEqualTo(Pending.VALUE);
  }

  @Test
  void theHookOnErrorsCoversWhatAnAdapterThrows() {
    String arguments =
        "{\"pays\":[],\"counts\":{},\"mode\":\"FAST\",\"thread\":\"secret\",\"any\":[]}";

    ToolResult result = tools.withErrorWording((tool, thrown) -> "hidden").call("plan", arguments);

    assertThat(result.failure()).contains(Failure.BAD_ARGUMENTS);
    assertThat(result.text())
        .contains("thread: the value was refused: hidden")
        .doesNotContain("secret");
    assertThat(result.cause().orElseThrow()).hasMessage("secret");
  }
}
