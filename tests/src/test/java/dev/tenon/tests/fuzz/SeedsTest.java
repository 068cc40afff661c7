package dev.tenon.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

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
          entry("Datasets", Datasets::fuzzerTestOneInput));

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

  private static Stream<String> seedsOf(String target) {
    try (InputStream in = SeedsTest.class.getResourceAsStream(target + ".txt")) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).stripTrailing().split("\n%\n", -1));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
