package dev.tenon.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A kept parser must carry nothing over from one text to the next. */
class ParserPoolTest {
  private static final List<String> PIECES =
      List.of(
          "{", "}", "[", "]", "\"a\":", "\"b\":", "1", "2.50", "\"x\"", "\"", ",", " ", "null",
          "\\", "{}");

  @Test
  void readsEveryTextAsANewParserDoes() {
    Random random = new Random(7);
    int valid = 0;
    for (int i = 0; i < 30_000; i++) {
      String text =
          random
              .ints(random.nextInt(5), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(joining("", "{", "}"));
      // A leading space keeps a text from the pool.
      Optional<String> expected = Json.tryParse(" " + text).map(Json::write);

      assertThat(Json.tryParse(text).map(Json::write)).as(text).isEqualTo(expected);
      valid += expected.isPresent() ? 1 : 0;
    }
    assertThat(valid).isBetween(1000, 20_000);
  }

  @Test
  void aSecondObjectIsRefusedAndNeverReachesTheNextCaller() {
    assertThatThrownBy(() -> Json.parse("{\"a\":1}{\"secret\":2}"))
        .hasMessageContaining("more text follows");
    assertThat(Json.write(Json.parse("{\"b\":3}"))).isEqualTo("{\"b\":3}");
  }

  @Test
  void threadsDoNotShareAParser() {
    List<CompletableFuture<Boolean>> readers =
        IntStream.range(0, 40)
            .mapToObj(
                n -> CompletableFuture.supplyAsync(() -> readsOwnNumbers(n), Threads.workers()))
            .toList();

    assertThat(readers).allMatch(CompletableFuture::join);
  }

  private static boolean readsOwnNumbers(int reader) {
    return IntStream.range(reader * 1000, (reader + 1) * 1000)
        .allMatch(n -> Json.parse("{\"n" + n + "\":" + n + "}").path("n" + n).asInt() == n);
  }
}
