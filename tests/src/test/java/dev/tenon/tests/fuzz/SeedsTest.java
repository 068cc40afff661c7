package dev.tenon.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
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
      Map.of(
          "Replies", Replies::fuzzerTestOneInput,
          "Plans", Plans::fuzzerTestOneInput,
          "Routes", Routes::fuzzerTestOneInput,
          "Templates", Templates::fuzzerTestOneInput,
          "Arguments", Arguments::fuzzerTestOneInput,
          "Schemas", Schemas::fuzzerTestOneInput,
          "Journals", Journals::fuzzerTestOneInput,
          "Repeats", Repeats::fuzzerTestOneInput);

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
