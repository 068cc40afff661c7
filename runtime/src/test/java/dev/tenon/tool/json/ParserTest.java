package dev.tenon.tool.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Threads;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A kept parser must carry nothing over from one text to the next. */
class ParserTest {
  private static final List<String> PIECES =
      List.of(
          "{", "}", "[", "]", "\"a\":", "\"b\":", "1", "2.50", "\"x\"", "\"", ",", " ", "null",
          "\\", "{}", "'", "/**/", "NaN", "0", "\\n");

  @Test
  void readsEveryTextAsAFactorysParserDoes() {
    Random random = new Random(7);
    int valid = 0;
    for (int i = 0; i < 30_000; i++) {
      String text =
          random
              .ints(random.nextInt(5), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(joining("", "{", "}"));
      Optional<JsonNode> expected = Json.tryParse(text);

      assertThat(tryRead(text)).as(text).isEqualTo(expected);
      valid += expected.isPresent() ? 1 : 0;
    }
    assertThat(valid).isBetween(1000, 20_000);
  }

  @Test
  void aSecondObjectIsRefusedAndNeverReachesTheNextCaller() {
    assertThatThrownBy(() -> read("{\"a\":1}{\"secret\":2}"))
        .hasMessageContaining("more text follows");
    assertThat(Json.write(read("{\"b\":3}"))).isEqualTo("{\"b\":3}");
  }

  @Test
  void threadsDoNotShareWhatTheyRead() {
    List<CompletableFuture<Boolean>> readers =
        IntStream.range(0, 40)
            .mapToObj(n -> CompletableFuture.supplyAsync(() -> readsOwnTexts(n), Threads.workers()))
            .toList();

    assertThat(readers).allMatch(CompletableFuture::join);
  }

  @Test
  void aParserThatHasReadMuchIsReplacedByOneThatReadsAlike() {
    assertThat(IntStream.range(0, 30)).allMatch(ParserTest::readsOwnTexts);
    readsEveryTextAsAFactorysParserDoes();
  }

  @Test
  void namesThatShareAHashAreReadByEitherKindOfParser() {
    ObjectNode colliding = Json.object();
    for (int i = 0; i < 1024; i++) {
      // Jackson multiplies by 33, so these two pairs have one hash.
      String bits = Integer.toBinaryString(1024 + i);
      colliding.put(bits.replace("0", "Ab").replace("1", "BA"), i);
    }

    assertThat(read(Json.write(colliding))).isEqualTo(colliding);
    JacksonParsers.noteHeavyUse();
    for (int i = 0; i < 2; i++) {
      assertThat(read(Json.write(colliding))).isEqualTo(colliding);
    }
  }

  /** An escape makes the parser copy the string into a buffer. */
  private static boolean readsOwnTexts(int reader) {
    return IntStream.range(reader * 1000, (reader + 1) * 1000)
        .allMatch(
            n -> read("{\"n" + n + "\":\"\\t" + n + "\"}").path("n" + n).asText().equals("\t" + n));
  }

  private static Optional<JsonNode> tryRead(String text) {
    try {
      return Optional.of(read(text));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static JsonNode read(String text) {
    return Value.read("text", text, Trees::read);
  }
}
