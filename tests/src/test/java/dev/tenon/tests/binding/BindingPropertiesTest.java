package dev.tenon.tests.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.tests.binding.GeneratedTools.Giver;
import dev.tenon.tests.binding.GeneratedTools.Taker;
import dev.tenon.tests.binding.Recorder.Called;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every tool, shown on made-up types and values. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BindingPropertiesTest {
  /** Keywords that no lenient reading of a value can come to meet. */
  private static final Set<String> LIMITS =
      Set.of(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "maxLength",
          "minItems",
          "maxItems",
          "minProperties",
          "maxProperties");

  private static GeneratedTools tools;

  private final Random random = new Random(GeneratedTools.SEED);
  private final Mutations mutations = new Mutations(random);
  private final Findings findings = new Findings();

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    tools = GeneratedTools.compile(folder);
  }

  @Test
  void everyValueOfATypeIsValidAgainstItsSchemaAndBinds() {
    for (Taker tool : tools.takers) {
      for (int i = 0; i < 30; i++) {
        JsonNode arguments = tool.parameters().sample(random, 5);
        if (!check(tool, arguments)) {
          findings.fail(
              tool, "did not bind", arguments + " " + tool.validator().objections(arguments));
        }
      }
    }
    findings.assertNoFailure();
  }

  @Test
  void whatTheValidatorAcceptsBindsToTheSameValueOrFallsInAListedGap() {
    for (Taker tool : tools.scalarTakers()) {
      Mutations.EDGES.forEach(
          edge -> check(tool, ExactJson.MAPPER.createObjectNode().set("value", edge)));
    }
    for (Taker tool : tools.takers) {
      for (int i = 0; i < 200; i++) {
        check(tool, mutations.mutate(tool.parameters().sample(random, 4)));
      }
    }
    findings.assertNoFailure();
    assertThat(findings.countOf("bound")).isGreaterThan(5_000);
    assertThat(findings.countOf("over a limit")).isGreaterThan(500);
    assertThat(Gap.values())
        .allSatisfy(gap -> assertThat(findings.countOf(gap.name())).as(gap.name()).isPositive());
  }

  @Test
  void everyResultKeepsItsValueAndIsValidButForTimesBeyondRfc3339() throws Exception {
    JavaValues values = new JavaValues(random);
    for (Giver tool : tools.givers) {
      for (int i = 0; i < 50; i++) {
        checkResult(tool, values.make(tool.resultType(), 5));
      }
    }
    findings.assertNoFailure();
    assertThat(findings.countOf("times beyond RFC 3339")).isPositive();
  }

  @Test
  void noDamagedTextMakesACallThrowOrRunOnBrokenJson() {
    for (Taker tool : tools.takers) {
      for (int i = 0; i < 150; i++) {
        String text = tool.parameters().sample(random, 4).toString();
        for (int changes = random.nextInt(3); changes >= 0; changes--) {
          text = mutations.mutate(text);
        }
        if (!call(tool, text).result().isError() && !isJson(text)) {
          findings.fail(tool, "ran on broken JSON", text);
        }
      }
    }
    findings.assertNoFailure();
  }

  @Test
  void noEnormousTextMakesACallThrowOrHang() {
    int size = 100_000;
    List<String> values =
        List.of(
            "[".repeat(size) + "]".repeat(size),
            "{\"a\":".repeat(size),
            TextNode.valueOf("[".repeat(size)).toString(),
            "9".repeat(size),
            "0." + "0".repeat(size) + "1",
            "1e999999999",
            "1e-999999999",
            "\"1e2147483648\"",
            "1e" + "9".repeat(size),
            "\"" + "a ".repeat(size) + "!\"",
            "{\"" + "n".repeat(40_000) + "\":1}",
            IntStream.range(0, size / 20)
                .mapToObj(i -> "\"" + i + "\":{}")
                .collect(joining(",", "{", "}")),
            "[" + "null,".repeat(size / 10) + "0]");
    for (Taker tool : tools.takers) {
      String name = TextNode.valueOf(tool.parameters().properties().get(0).jsonName()).toString();
      values.forEach(value -> call(tool, "{" + name + ":" + value + "}"));
    }
    findings.assertNoFailure();
    assertThat(tools.takers.get(0).call("\"" + "a".repeat(17 << 20) + "\"").result().text())
        .contains("16 MiB");
  }

  @Test
  void aSetOfItemsWithOneHashCodeIsRefusedBeforeItHangs(@TempDir Path folder) throws Exception {
    Declarations source = new Declarations();
    Shape pairs = new SequenceShape("", "Set<List<Long>>", Scalars.named("Long"));
    source.addTaker(
        "take",
        "Takes.",
        new ObjectShape("", List.of(new ObjectShape.Property("pairs", pairs))),
        false);
    Recorder tool =
        Recorder.load("Pairs", Javac.compile(Map.of("Pairs", source.source("Pairs")), folder));

    // A pair's hash code is 31 times its first number, plus its second.
    assertThat(tool.call("take", pairs(1)).result().isError()).isFalse();
    assertThat(tool.call("take", pairs(-31)).result().text()).contains("too long to tell apart");
  }

  private static String pairs(int factor) {
    return IntStream.range(0, 200_000)
        .mapToObj(i -> "[" + i + "," + (10_000_000 + factor * i) + "]")
        .collect(joining(",", "[", "]"));
  }

  /** Whether the arguments were valid, and bound. */
  private boolean check(Taker tool, JsonNode arguments) {
    Called called = call(tool, arguments.toString());
    if (!tool.validator().accepts(arguments)) {
      boolean overALimit =
          tool.validator().brokenKeywords(arguments).stream().anyMatch(LIMITS::contains);
      findings.count(overALimit ? "over a limit" : "otherwise invalid");
      if (overALimit && called.given() != null) {
        findings.fail(tool, "ran on a broken constraint", arguments);
      }
      return false;
    }
    Set<Gap> gaps = EnumSet.noneOf(Gap.class);
    Object sent = tool.parameters().meaningOfJson(arguments, gaps);
    if (called.given() == null) {
      gaps.forEach(gap -> findings.count(gap.name()));
      if (gaps.isEmpty()) {
        findings.fail(tool, "refused what is valid", called.result().text() + " " + arguments);
      }
      return false;
    }
    findings.count("bound");
    Object received = tool.parameters().meaningOfJava(called.given());
    // Beans that are the same, but have no equals(), may share a set.
    gaps.remove(Gap.SAME_IN_JAVA);
    if (!gaps.isEmpty()) {
      findings.fail(tool, "ran in spite of " + gaps, arguments);
    } else if (!sent.equals(received)) {
      findings.fail(tool, "changed a value", arguments + " became " + received);
    }
    return true;
  }

  /** A call either runs, or blames the arguments in few words. Nothing else may go wrong. */
  private Called call(Taker tool, String text) {
    Called called = tool.call(text);
    ToolResult result = called.result();
    findings.count("calls");
    boolean sound =
        called.given() == null
            ? result.failure().equals(Optional.of(Failure.BAD_ARGUMENTS))
                && result.cause().isEmpty()
                && result.text().length() < 10_000
            : !result.isError();
    if (!sound) {
      findings.fail(tool, "neither ran nor refused plainly", result + " for " + text);
    }
    return called;
  }

  private void checkResult(Giver tool, @Nullable Object value) {
    ToolResult result = tool.owner().returning(tool.name(), value);
    findings.count("results");
    if (result.isError()) {
      findings.fail(tool, "was not written", result);
      return;
    }
    JsonNode json = ExactJson.parse(result.json());
    boolean valid = tool.validator().accepts(json);
    if (!valid) {
      findings.count("times beyond RFC 3339");
    }
    if (!valid && !tool.validator().accepts(withTimesInRfc3339(result.json()))) {
      findings.fail(tool, "is not valid", tool.validator().objections(json) + " " + json);
    } else if (!Objects.equals(
        tool.result().readJson(json, new HashSet<>()), tool.result().readJava(value))) {
      findings.fail(tool, "changed a value", tool.result().readJava(value) + " became " + json);
    }
    // A model's request is UTF-8, in which half a surrogate pair would turn into a question mark.
    if (!UTF_8.newEncoder().canEncode(result.json())) {
      findings.fail(tool, "cannot be sent", json);
    }
  }

  /**
   * The one gap in results. A year outside 0000 to 9999, or an offset with seconds, is written as
   * ISO 8601 has it and breaks the schema's format, which stays because plans are checked by it.
   */
  private static JsonNode withTimesInRfc3339(String json) {
    return ExactJson.parse(
        json.replaceAll("\"[-+]\\d{4,}(-\\d\\d-\\d\\d)", "\"2000$1")
            .replaceAll("([-+]\\d\\d:\\d\\d):\\d\\d\"", "$1\""));
  }

  private static boolean isJson(String text) {
    try {
      ExactJson.parse(text.replaceFirst("^\ufeff", ""));
      return true;
    } catch (UncheckedIOException | NumberFormatException broken) {
      return false;
    }
  }
}
