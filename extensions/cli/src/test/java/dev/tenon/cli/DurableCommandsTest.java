package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.journal.Journal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code run --journal}, {@code resume} and {@code trace}, against a scripted server. */
class DurableCommandsTest extends CommandFixture {
  // In this process it writes where a property says. In another, to that process's own folder.
  static final String TILL =
      """
      import dev.tenon.annotations.Tool;
      import java.nio.file.*;

      public class Till {
        /** Pays back. */
        @Tool(requiresApproval = true)
        public String refund(String order) throws Exception {
          Path ledger = Path.of(System.getProperty("till.folder", ""), "ledger");
          Files.writeString(ledger, order + "\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
          return "paid";
        }
      }
      """;

  @AutoClose final ScriptedServer server = new ScriptedServer();

  @BeforeEach
  void writeTools() throws IOException {
    environment.put("OPENAI_BASE_URL", server.url() + "/v1");
    environment.put("OPENAI_API_KEY", "key-from-the-environment");
    write("Till.java", TILL);
    System.setProperty("till.folder", folder.toString());
  }

  @Test
  void thePrintedCommandApprovesTheCallOnce() throws IOException {
    Result paused = pause();
    assertThat(paused.err()).contains("refund {\"order\":\"o<U+202E>1\"}").doesNotContain("\u202e");
    assertThat(tenon("resume", "run.jsonl").status()).isEqualTo(3);
    assertThat(paid()).isEmpty();

    String[] approve = printed(paused, "To run it:", "--by", "ada");
    assertThat(tenon(approve).out()).isEqualTo("heard paid\n");
    assertRefused(tenon(approve), "ada has already approved", "The run has finished");
    assertRefused(tenon("resume", "run.jsonl", "--approve"), "No call waits", "To see its answer");
    assertThat(tenon("resume", "run.jsonl")).isEqualTo(new Result(0, "heard paid\n", ""));
    assertThat(paid()).containsExactly("o\u202e1");
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void aCallThatUntrustedTextCouldSteerWaitsWithNoJournalAskedFor() throws IOException {
    write("Till.java", TILL.replace("(requiresApproval = true)", ""));
    String file =
        """
        functions:
          now: {_type: current_datetime, untrusted: true}
        workflow: {_type: sequential_executor, tool_list: [now, refund], trust_all_results: %s}
        """;
    write("c.yml", file.formatted(false));

    Result paused = tenon("run", "--tools=Till.java", "--config_file=c.yml", "--input=x");
    assertThat(paused.status()).as(paused.err()).isEqualTo(3);
    assertThat(paused.err()).contains("untrusted text from now");
    assertThat(paid()).isEmpty();
    assertThat(tenon(printed(paused, "To run it:")).out()).isEqualTo("paid\n");

    write("c.yml", file.formatted(true));
    assertThat(tenon("run", "--tools=Till.java", "--config_file=c.yml", "--input=x").status())
        .isZero();
    assertThat(paid()).hasSize(2);
  }

  @Test
  void aDenialTellsTheModelWhy() throws IOException {
    String[] approve = printed(pause(), "To run it:");
    Result result = tenon("resume", "run.jsonl", "--deny", "--reason", "It is used.");
    assertRefused(tenon(approve), "has already denied");
    assertThat(result.out()).contains("denied", "It is used.");
    assertThat(holds().get(0).decidedBy()).contains(System.getProperty("user.name"));
    assertThat(paid()).isEmpty();
  }

  @Test
  void aCommandThatIsRunTwiceDoesNotApproveTheNextCall() throws IOException {
    String[] first = printed(pause("--agent", "rewoo"), "To run it:");
    assertThat(tenon(first).status()).isEqualTo(3);
    assertRefused(tenon(first), "already approved", "{\"order\":\"b\"}");
    assertThat(paid()).containsExactly("a");
  }

  @Test
  void ofSeveralWaitingCallsOneMustBeNamed() throws IOException {
    write(
        "c.yml",
        """
        functions:
          a: {_type: sequential_executor, tool_list: [refund]}
          b: {_type: sequential_executor, tool_list: [refund]}
        workflow: {_type: parallel_executor, tool_list: [a, b]}
        """);
    pause("--config_file=c.yml");
    assertRefused(tenon("resume", "run.jsonl", "--approve"), "Several calls wait");
    String second = holds().get(1).id();
    assertThat(tenon("resume", "run.jsonl", "--approve", "--hold", second).status()).isEqualTo(3);
    assertThat(holds()).map(hold -> hold.decision().isPresent()).containsExactly(false, true);
    assertThat(tenon("resume", "run.jsonl", "--approve").status()).isZero();
    assertThat(paid()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "--confirm=it went through, heard it went through, 1",
    "--run_again, heard paid, 2",
    "--deny, chose not to run it again, 1"
  })
  void aCallThatACrashCutShortWaitsForAPerson(String choice, String answer, int payments)
      throws IOException {
    crashInTheCall();
    assertRefused(tenon("resume", "run.jsonl", choice), "resume it with no decision first");
    Result waiting = tenon("resume", "run.jsonl");
    assertThat(waiting.err()).contains("may or may not", "--confirm", "--run_again", "--deny");
    assertThat(waiting.status()).isEqualTo(3);
    assertRefused(tenon("resume", "run.jsonl", "--approve"), "may have had its effect");

    assertThat(tenon("resume", "run.jsonl", choice).out()).contains(answer);
    assertThat(paid()).hasSize(payments);
  }

  @Test
  void aPersonIsAskedWithNoJournalAndInAConversation() throws IOException {
    Result result =
        tenon(
            typing("first\n\nmaybe\nY\nsecond\nn\nToo late.\n"), true, "run", "--tools=Till.java");
    assertThat(result.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("heard paid"),
            line -> assertThat(line).contains("denied", "Too late."));
    assertThat(result.status()).isZero();
    assertThat(paid()).hasSize(1);
  }

  @Test
  void aRunThatFailsAfterAnEffectNamesIt() throws IOException {
    write(
        "Till.java",
        TILL.replace("(requiresApproval = true)", "").replace("\"paid\"", "\"please refuse\""));
    Result failed = tenon("run", "--tools=Till.java", "--input=x", "--quiet");
    assertThat(failed.err()).contains("was made, and a new run may repeat it: refund {");
    assertThat(failed.status()).isOne();
  }

  @Test
  void aRunThatFailsAfterAnApprovedCallIsKept() throws IOException {
    write("Till.java", TILL.replace("\"paid\"", "\"please refuse\""));
    Result failed = tenon(typing("y\n"), true, "run", "--tools=Till.java", "--input=x");
    Result resumed = tenon(printed(failed, "To go on from where it stopped:"));
    assertThat(resumed.err()).contains("refused as asked");
    assertThat(paid()).hasSize(1);
  }

  @Test
  void aPersonIsAskedAboutAnUnknownEffect() throws IOException {
    crashInTheCall();
    assertThat(tenon(typing("l\n"), true, "resume", "run.jsonl").status()).isEqualTo(3);
    assertThat(tenon(typing("y\nc\nfine\n"), true, "resume", "run.jsonl").out())
        .isEqualTo("heard fine\n");
    assertThat(paid()).hasSize(1);
  }

  @Test
  void aConfirmedResultThatDoesNotFitDecidesNothing() throws IOException {
    write("Till.java", TILL.replace("String refund", "int refund").replace("\"paid\"", "1"));
    crashInTheCall();
    tenon("resume", "run.jsonl");
    assertRefused(tenon("resume", "run.jsonl", "--confirm=5.7"), "expected an integer");

    Result asked = tenon(typing("c\n[5]\nc\n5\n"), true, "resume", "run.jsonl");
    assertThat(asked.err()).contains("got an array");
    assertThat(asked.out()).isEqualTo("heard 5\n");
  }

  @ParameterizedTest
  @CsvSource({
    "--journal=run.jsonl, To go on from where it stopped: tenon resume run.jsonl",
    "--quiet, A call that was under way may have had its effect."
  })
  void aProcessThatIsStoppedInACallSaysWhatToDo(String option, String advice) throws Exception {
    write(
        "Till.java",
        TILL.replace("(requiresApproval = true)", "")
            .replace("return", "System.exit(130); return"));

    Result result = tenonApart(List.of(), "run", "--tools=Till.java", "--input=x", option);

    assertThat(result.out()).contains("Interrupted. " + advice);
  }

  @Test
  void aPersonMayDenyAnotherTryOfAnUnknownEffect() throws IOException {
    crashInTheCall();
    assertThat(tenon(typing("d\nThe bank has it.\n"), true, "resume", "run.jsonl").out())
        .contains("chose not to run it again. The bank has it.");
    assertThat(paid()).hasSize(1);
  }

  @Test
  void aYesThatWasTypedAheadOrPipedApprovesNothingAndTheRunIsKept() throws IOException {
    Result result = null;
    for (boolean terminal : List.of(true, false)) {
      InputStream early = new ByteArrayInputStream("y\n".getBytes(UTF_8));
      result = tenon(early, terminal, "run", "--tools=Till.java", "--input=x");
      assertThat(result.status()).isEqualTo(3);
      assertThat(paid()).isEmpty();
    }
    assertThat(tenon(printed(result, "To run it:")).out()).isEqualTo("heard paid\n");
  }

  @Test
  void aRequestExpires() throws IOException {
    pause("--approval_timeout", "1s");
    Result result;
    do {
      result = tenon("resume", "run.jsonl", "--quiet");
    } while (result.status() == 3);
    assertThat(result.out()).contains("No one approved it in time.");
    assertThat(paid()).isEmpty();
    assertRefused(tenon("run", "--approval_timeout=soon"), "a time looks like");
  }

  @Test
  void aLateApprovalSaysHowToGoOn() throws IOException, InterruptedException {
    String[] approve = printed(pause("--approval_timeout", "1s"), "To run it:");
    Instant expiry = holds().get(0).expires().orElseThrow();
    while (Instant.now().isBefore(expiry)) {
      Thread.sleep(20);
    }
    assertRefused(tenon(approve), "expired", "counts as denied", "resume run.jsonl");
    assertThat(paid()).isEmpty();
  }

  @Test
  void noSecretIsKeptAndOneThatWasAnOverrideIsAskedFor() throws IOException {
    write(
        "c.yml",
        """
        llms: {m: {_type: openai, model: m, default_headers: {x-team: "${TEAM}"}}}
        workflow: {_type: tool_calling_agent, llm_name: m, tool_names: [refund]}
        """);
    environment.put("TEAM", "expanded-value");
    Result paused =
        pause(
            "--config_file=c.yml",
            "--override",
            "llms.m.api_key",
            "hunter2",
            "--override",
            "llms.m.extra_body.dsn",
            "db://me:letmein@host",
            "--override",
            "llms.m.extra_body.db_pass",
            "letmein",
            "--override",
            "llms.m.max_tokens",
            "77");
    assertThat(Files.readString(journal()))
        .doesNotContain("hunter2", "letmein", "expanded-value", "key-from-the-environment");
    assertThat(paused.err()).contains("--override llms.m.api_key VALUE").doesNotContain("hunter2");
    assertRefused(tenon("resume", "run.jsonl", "--approve"), "llms.m.api_key", "Give it again");
    assertThat(holds().get(0).decidedBy()).isEmpty();

    assertThat(tenon(printed(paused, "To run it:")).out()).isEqualTo("heard paid\n");
    assertThat(server.requests.get(1).toString()).contains("tokens\":77");
  }

  @Test
  void aModelThatKeysChoseIsNotSwappedForAnother() throws IOException {
    pause();
    environment.remove("OPENAI_API_KEY");
    environment.remove("OPENAI_BASE_URL");
    assertRefused(tenon("resume", "run.jsonl", "--approve"), "OPENAI_API_KEY");
    assertThat(holds().get(0).decidedBy()).isEmpty();
  }

  @Test
  void eachRefusalIsAMessageAndLeavesTheJournalAsItWas() throws IOException {
    pause();
    String whole = Files.readString(journal());
    assertFails(whole.replaceFirst("\"model_ended\"", "\"model_endeD\""), "damaged at line");
    assertFails(whole.replace("\"format\":2", "\"format\":9"), "format 9");
    assertFails("workflow: {}\n", "run.jsonl: This is not a journal");
    Files.writeString(journal(), whole);
    try (Journal.Writer other = Journal.file(journal()).open()) {
      assertThat(other.records()).isNotEmpty();
      assertFails(whole, "in use");
    }
    assertRefused(tenon("resume", "absent.jsonl"), "absent.jsonl");
    assertRefused(tenon("resume", "run.jsonl", "--approve", "--deny"), "Give one of");
    assertRefused(tenon("resume", "run.jsonl", "--approve", "--hold=1"), "no hold 1");
    assertRefused(tenon("resume", "run.jsonl", "--confirm=x"), "has not run");
    assertRefused(tenon("resume", "run.jsonl", "--folder=gone"), "give --folder");
    assertRefused(tenon("run", "--input=x", "--journal=run.jsonl"), "exists");
    assertRefused(tenon("run", "--input=x", "--journal=no/run.jsonl"), "no folder");
    assertRefused(tenon("run", "--input=x", "--input=y", "--journal=j"), "exactly one input");
    assertThat(journal()).hasContent(whole);

    write("Till.java", TILL.replace("String order", "int order"));
    Result changed = tenon("resume", "run.jsonl", "--approve");
    assertThat(changed.err()).contains("parameters of refund have changed").doesNotContain("\tat ");
    assertThat(changed.status()).isOne();
    assertThat(paid()).isEmpty();

    write("Till.java", TILL);
    Files.writeString(journal(), "{\"n\":99,\"ty", StandardOpenOption.APPEND);
    assertThat(tenon("resume", "run.jsonl").out()).isEqualTo("heard paid\n");
  }

  @Test
  void fromAnotherFolderTheToolsStillWorkInTheirOwn() throws Exception {
    pause();
    Path elsewhere = Files.createDirectory(folder.resolve("else where"));
    write(".env", "OPENAI_API_KEY=k\nOPENAI_BASE_URL=" + server.url() + "/v1");
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "resume",
            "../run.jsonl",
            "--approve");
    command.environment().clear();
    command.environment().put("TENON_CACHE", environment.get("TENON_CACHE"));
    Process process = command.directory(elsewhere.toFile()).redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).endsWith("heard paid\n");
    assertThat(process.waitFor()).isZero();
    assertThat(paid()).hasSize(1);
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aTraceIsItsOwnersAloneAndReplacesOnlyATrace() throws IOException {
    pause("--input=</script><b>");
    assertThat(tenon("trace", "run.jsonl")).isEqualTo(new Result(0, "run.html\n", ""));
    Path page = folder.resolve("run.html");
    assertThat(page).content().contains("\"status\":\"waiting\"").doesNotContain("<b>");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(page)))
        .isEqualTo("rw-------");
    assertThat(tenon("trace", "run.jsonl").status()).isZero();
    assertRefused(tenon("trace", "run.jsonl", "--output=run.jsonl"), "is not a trace");
    assertRefused(tenon("trace", "run.jsonl", "--output=no/page.html"), "not a folder");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {"a/b.jsonl, a/b.jsonl", "my run, 'my run'", "it's $(x), 'it'\\''s $(x)'"})
  void aPathInAPrintedCommandStaysOneWord(String path, String quoted) {
    assertThat(NextSteps.quoted(path)).isEqualTo(quoted);
  }

  @Test
  void aCallIsApprovedWithOtherArgumentsOnceTheyFit() throws IOException {
    assertThat(pause().err()).contains("--approve --arguments JSON");
    assertRefused(tenon("resume", "run.jsonl", "--arguments={}"), "goes with --approve");
    assertRefused(tenon("resume", "run.jsonl", "--approve", "--arguments={}"), "order");
    assertRefused(tenon("resume", "run.jsonl", "--approve", "--arguments="), "not valid JSON");
    assertRefused(tenon("resume", "run.jsonl", "--answer=yes"), "Give --approve or --deny");
    assertThat(paid()).isEmpty();

    Result result = tenon("resume", "run.jsonl", "--approve", "--arguments={\"order\":\"o2\"}");
    assertThat(result.out()).contains("heard paid", "A person changed", "o2");
    assertThat(paid()).containsExactly("o2");
  }

  @Test
  void aPersonEditsACallAtThePrompt() throws IOException {
    Result result =
        tenon(
            typing("e\n{\"x\":1}\ne\n{\"order\":\"o3\"}\n"),
            true,
            "run",
            "--tools=Till.java",
            "--input=x");
    assertThat(result.err()).contains("Correct the arguments");
    assertThat(paid()).containsExactly("o3");
  }

  @Test
  void aQuestionWaitsUntilItIsAnswered() throws IOException {
    write(
        "c.yml",
        "functions: {ask: {_type: ask_user}}\nworkflow: {_type: sequential_executor, tool_list: [ask]}");
    Result paused = tenon("run", "--config_file=c.yml", "--input=Which one?");
    assertThat(paused.status()).as(paused.err()).isEqualTo(3);
    assertThat(paused.err()).contains("ask needs an answer", "Which one?").doesNotContain("approv");
    String file = printed(paused, "To decline it:")[1];
    assertRefused(tenon("resume", file, "--approve"), "Give --answer or --deny");
    assertRefused(tenon("resume", file, "--answer= "), "blank");
    assertThat(tenon(typing("/later\n"), true, "resume", file).status()).isEqualTo(3);
    assertThat(tenon("resume", file, "--answer=The red").out()).isEqualTo("The red\n");

    assertThat(tenon(typing("Blue\n"), true, "run", "--config_file=c.yml", "--input=Which?").out())
        .isEqualTo("Blue\n");
    assertThat(
            tenon(typing("/later\nunread\n"), true, "run", "--config_file=c.yml", "--input=Which?")
                .status())
        .isEqualTo(3);
  }

  @Test
  void aPersonFillsInAToolsForm() throws IOException {
    write(
        "Till.java",
"""
import dev.tenon.annotations.Tool;
import dev.tenon.tool.*;

public class Till {
  @Tool("Pays back.")
  public String refund(String order, ToolContext context) {
    String form = "{'type':'object','required':['n'],'properties':{'n':{'type':'integer'},'to':{'enum':['card','cash'],'default':'card'}}}";
    return context.ask(Question.form("How?", form.replace('\\'', '"'))).text();
  }
}
""");
    Result result = tenon(typing("many\n\n2\n\n"), true, "run", "--tools=Till.java", "--input=x");
    assertThat(result.err()).contains("How?", "\"cash\"", "n: expected an integer");
    assertThat(result.out()).isEqualTo("heard {\"n\":2,\"to\":\"card\"}\n");
  }

  @Test
  void aFormWithNoFieldsIsAcceptedOnlyByAYes() throws IOException {
    write(
        "Till.java",
        """
        import dev.tenon.tool.*;

        public class Till {
          @dev.tenon.annotations.Tool("Pays back.")
          public boolean refund(String order, ToolContext context) {
            String form = "{'type':'object','properties':{}}".replace('\\'', '"');
            return context.ask(Question.form("Go ahead?", form)).isAccepted();
          }
        }
        """);
    String[] command = {"run", "--tools=Till.java", "--input=x"};

    assertThat(tenon(typing("\nwait\nNo\n"), true, command).out()).isEqualTo("heard false\n");
    assertThat(tenon(typing("y\n"), true, command).out()).isEqualTo("heard true\n");
  }

  private Result pause(String... more) {
    List<String> arguments = new ArrayList<>(List.of("run", "--tools=Till.java"));
    arguments.addAll(List.of(more));
    arguments.add("--journal=run.jsonl");
    if (arguments.stream().noneMatch(argument -> argument.startsWith("--input"))) {
      arguments.add("--input=Pay me back");
    }
    Result result = tenon(arguments.toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isEqualTo(3);
    assertThat(result.out()).isEmpty();
    return result;
  }

  /** Leaves the journal as a crash would have, just after the refund was paid. */
  private void crashInTheCall() throws IOException {
    tenon(printed(pause(), "To run it:"));
    String text = Files.readString(journal());
    int end = text.indexOf('\n', text.lastIndexOf("\"tool_started\""));
    Files.writeString(journal(), text.substring(0, end + 1));
  }

  private void assertFails(String content, String words) throws IOException {
    if (!Files.readString(journal()).equals(content)) {
      Files.writeString(journal(), content);
    }
    Result result = tenon("resume", "run.jsonl", "--approve");
    assertThat(result.err()).contains("error: ", words).doesNotContain("\tat ", "Exception");
    assertThat(result.status()).isOne();
    assertThat(journal()).hasContent(content);
  }

  private static String[] printed(Result result, String lead, String... more) {
    String line = result.err().lines().filter(l -> l.startsWith(lead)).findFirst().orElseThrow();
    String[] words = line.substring(line.indexOf("tenon resume ") + 6).split(" ", -1);
    return Stream.concat(Stream.of(words), Stream.of(more)).toArray(String[]::new);
  }

  /** A person, who has typed nothing until asked. */
  private static InputStream typing(String lines) {
    return new ByteArrayInputStream(lines.getBytes(UTF_8)) {
      @Override
      public synchronized int available() {
        return 0;
      }
    };
  }

  private Path journal() {
    return folder.resolve("run.jsonl");
  }

  private List<Hold> holds() {
    return SavedRun.read(Journal.file(journal())).holds();
  }

  private List<String> paid() throws IOException {
    Path ledger = folder.resolve("ledger");
    return Files.exists(ledger) ? Files.readAllLines(ledger) : List.of();
  }
}
