package dev.tenon.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives each target the inputs that fuzzing starts from, among them all that ever broke it. */
class SeedsTest {
  private static final Map<String, ThrowingConsumer<byte[]>> TARGETS =
      Map.ofEntries(
          entry("Replies", Replies::fuzzerTestOneInput),
          entry("Plans", Plans::fuzzerTestOneInput),
          entry("Expressions", Expressions::fuzzerTestOneInput),
          entry("Routes", Routes::fuzzerTestOneInput),
          entry("Templates", Templates::fuzzerTestOneInput),
          entry("Arguments", Arguments::fuzzerTestOneInput),
          entry("Schemas", Schemas::fuzzerTestOneInput),
          entry("Journals", Journals::fuzzerTestOneInput),
          entry("Repeats", Repeats::fuzzerTestOneInput),
          entry("Responses", Responses::fuzzerTestOneInput),
          entry("Configs", Configs::fuzzerTestOneInput),
          entry("Datasets", Datasets::fuzzerTestOneInput),
          entry("McpRequests", McpRequests::fuzzerTestOneInput),
          entry("McpReplies", McpReplies::fuzzerTestOneInput),
          entry("Requests", Requests::fuzzerTestOneInput));

  @AfterAll
  static void stopServers() {
    McpReplies.fuzzerTearDown();
    Requests.fuzzerTearDown();
  }

  @TestFactory
  Stream<DynamicTest> thePropertiesHold() {
    return TARGETS.keySet().stream()
        .sorted()
        .flatMap(
            target ->
                seedsOf(target)
                    .map(
                        seed ->
                            dynamicTest(
                                target + " " + Checks.quote(seed),
                                () -> TARGETS.get(target).accept(seed.getBytes(UTF_8)))));
  }

  /** Changed bytes seldom leave a message JSON, so these change a value instead. */
  @ParameterizedTest
  @ValueSource(strings = {"McpRequests", "McpReplies", "Requests"})
  void theyHoldWhenAValueHasAnotherType(String target) throws Throwable {
    List<String> values = List.of("null", "[]", "{}", "-1", "\"\"", "true", "1e999");
    List<String> seeds = seedsOf(target).filter(seed -> seed.contains("\":")).toList();
    Random random = new Random(20);
    for (int i = 0; i < 25; i++) {
      String seed = seeds.get(random.nextInt(seeds.size()));
      int at = seed.indexOf("\":", random.nextInt(seed.lastIndexOf("\":") + 1)) + 2;
      String other = values.get(random.nextInt(values.size())) + ",\"_\":";
      TARGETS
          .get(target)
          .accept((seed.substring(0, at) + other + seed.substring(at)).getBytes(UTF_8));
    }
  }

  private static Stream<String> seedsOf(String target) {
    try (InputStream in = SeedsTest.class.getResourceAsStream(target + ".txt")) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).stripTrailing().split("\n%\n", -1));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
