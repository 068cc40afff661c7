package dev.tenon.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.spi.ValueJson;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PricesTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));
  private static final Usage MILLIONS = Usage.of(1_000_000, 2_000_000);

  private static ChatModel using(Usage usage) {
    return (request, call) -> ChatReply.of(Message.assistant("Hi"), usage);
  }

  private static ChatModel failingAfter(Usage usage) {
    return (request, call) -> {
      throw new ModelException(Kind.BAD_REPLY, "Broken.", usage, null);
    };
  }

  @Test
  void eachKindOfTokenHasItsPriceAndReasoningIsNotPaidTwice() {
    Prices prices = Prices.of(3, 15).withCachedInput(0.3).withCacheWrite(3.75);
    Usage usage =
        Usage.of(1000, 200).withCachedTokens(600).withCacheWriteTokens(300).withReasoningTokens(50);

    // 100 x 3 + 600 x 0.3 + 300 x 3.75 + 200 x 15
    assertThat(prices.costOf(usage)).isEqualByComparingTo("0.004605");
  }

  @Test
  void aCachePriceThatIsLeftOutIsTakenHigh() {
    Usage input = Usage.of(1_000_000, 0);

    assertThat(Prices.of(2, 8).costOf(input.withCachedTokens(1_000_000))).isEqualByComparingTo("2");
    assertThat(Prices.of(2, 8).costOf(input.withCacheWriteTokens(1_000_000)))
        .isEqualByComparingTo("5");
  }

  @Test
  void moreCachedTokensThanInputGiveNoRefund() {
    assertThat(Prices.of(10, 0).withCachedInput(1).costOf(Usage.of(1, 0).withCachedTokens(1000)))
        .isEqualByComparingTo("0.001");
    assertThat(Usage.of(1, 1).withCost(new BigDecimal("-5")).cost()).contains(BigDecimal.ZERO);
  }

  @Test
  void sumsAreExact() {
    Usage one = using(Usage.of(1_000_000, 0)).withPrices(Prices.of(0.1, 0)).chat(HELLO).usage();

    assertThat(Stream.generate(() -> one).limit(100).reduce(Usage.NONE, Usage::plus).cost())
        .contains(BigDecimal.TEN);
  }

  @Test
  void aPriceThatIsNoSumOfMoneyIsRefusedByName() {
    for (Number bad :
        Arrays.<Number>asList(
            -0.01,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            new BigDecimal("1e999999999"),
            new BigDecimal("1e-999999999"),
            null)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Prices.of(bad, 1))
          .withMessageContainingAll("price of input", "not " + bad);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Prices.of(1, bad))
          .withMessageContaining("price of output");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Prices.of(1, 1).withCachedInput(bad))
          .withMessageContaining("cached input");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Prices.of(1, 1).withCacheWrite(bad))
          .withMessageContaining("cache write");
    }
  }

  @Test
  void aSumWithAnUnknownPartHasNoCostInAnyOrder() {
    Usage priced = MILLIONS.withCost(BigDecimal.ONE);

    assertThat(priced.plus(Usage.NONE).cost()).contains(BigDecimal.ONE);
    for (Usage unknown : List.of(Usage.of(1, 0), Usage.NONE.incomplete())) {
      assertThat(priced.plus(unknown).plus(priced).cost()).isEmpty();
      assertThat(Usage.NONE.plus(unknown).plus(priced).cost()).isEmpty();
      assertThat(ValueJson.readUsage(ValueJson.usage(unknown)).plus(priced).cost()).isEmpty();
    }
  }

  @Test
  void aReplyWithNoCountHasNoCostUnlessTheModelIsFree() {
    assertThat(using(Usage.NONE).withPrices(Prices.of(1, 1)).chat(HELLO).usage().isIncomplete())
        .isTrue();
    assertThat(using(Usage.NONE).withPrices(Prices.of(0, 0)).chat(HELLO).usage().cost())
        .contains(BigDecimal.ZERO);
  }

  @Test
  void eachAttemptOfAFallbackIsPricedByItsOwnModel() {
    ChatModel first = failingAfter(MILLIONS).withPrices(Prices.of(10, 10));
    Prices cheap = Prices.of(1, 1);

    assertThat(first.withFallback(using(MILLIONS).withPrices(cheap)).chat(HELLO).usage().cost())
        .contains(new BigDecimal("33"));
    ChatModel bothFail = first.withFallback(failingAfter(MILLIONS).withPrices(cheap));
    assertThat(assertThrows(ModelException.class, () -> bothFail.chat(HELLO)).usage().cost())
        .contains(new BigDecimal("33"));
    assertThat(first.withFallback(using(MILLIONS)).chat(HELLO).usage().cost()).isEmpty();
    assertThat(first.withFallback(using(Usage.NONE)).chat(HELLO).usage().cost()).isEmpty();
    assertThat(first.withFallback(using(MILLIONS)).withPrices(cheap).chat(HELLO).usage().cost())
        .contains(new BigDecimal("33"));
  }

  @Test
  void newPricesReplaceTheOld() {
    ChatModel model = using(MILLIONS).withPrices(Prices.of(9, 9)).withPrices(Prices.of(1, 1));

    assertThat(model.chat(HELLO).usage()).hasToString("1000000 tokens in, 2000000 out, cost 3");
  }
}
