package dev.tenon.agent.router.classify;

import static dev.tenon.agent.router.classify.Ranking.Verdict.CLEAR;
import static dev.tenon.agent.router.classify.Ranking.Verdict.NOTHING_NEAR;
import static dev.tenon.agent.router.classify.Ranking.Verdict.UNCLEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.tenon.agent.router.classify.Ranking.Score;
import dev.tenon.agent.router.classify.Ranking.Verdict;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A made-up text is its topic's direction, plus as much again of a direction of its own. */
class ClassifierTest {
  private static final int DIMENSIONS = 256;

  private final Random random = new Random(19);
  private final Map<String, List<float[]>> examples = new LinkedHashMap<>();
  private final float[] billing = direction();
  private final float[] shipping = direction();

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.4, 0.75, 0.9})
  void threeExamplesAreEnoughWhateverTheCosineOfUnrelatedTexts(double unrelated) {
    float[] common = direction();
    double weight = Math.sqrt(unrelated / (1 - unrelated));
    examples.put("billing", about(billing, 2).stream().map(v -> mix(v, weight, common)).toList());
    examples.put("shipping", List.of(mix(about(shipping), weight, common)));
    Classifier classifier =
        Classifier.fit(examples, strangers(32).stream().map(v -> mix(v, weight, common)).toList());

    assertClear(classifier, mix(about(billing), weight, common), "billing");
    assertClear(classifier, mix(about(shipping), weight, common), "shipping");
    assertDeclinesStrangers(
        classifier, strangers(100).stream().map(v -> mix(v, weight, common)).toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 40})
  void aBranchAloneDoesNotTakeEverything(int count) {
    examples.put("billing", about(billing, count));
    Classifier classifier = fit();

    assertClear(classifier, about(billing), "billing");
    assertDeclinesStrangers(classifier, strangers(100));
  }

  @Test
  void aRequestBetweenTwoBranchesIsUnclear() {
    examples.put("billing", about(billing, 10));
    examples.put("shipping", about(shipping, 10));

    assertThat(fit().rank(mix(billing, 1, shipping)).verdict()).isEqualTo(UNCLEAR);
  }

  @Test
  void aLargeMixedBranchKeepsItsTopicsAndLeavesASmallOneItsOwn() {
    List<float[]> topics = strangers(20);
    examples.put("large", topics.stream().flatMap(topic -> about(topic, 10).stream()).toList());
    examples.put("small", about(shipping, 2));
    Classifier classifier = fit();

    assertThat(topics)
        .map(topic -> classifier.rank(about(topic)))
        .allMatch(ranking -> ranking.best().get(0).branch().equals("large"))
        .map(Ranking::verdict)
        .doesNotContain(NOTHING_NEAR)
        .filteredOn(CLEAR::equals)
        .hasSizeGreaterThan(15);
    about(shipping, 20).forEach(request -> assertClear(classifier, request, "small"));
    assertDeclinesStrangers(classifier, strangers(100));
  }

  @Test
  void aTextThatTwoBranchesHaveIsUnclear() {
    float[] shared = direction();
    examples.put("billing", List.of(shared));
    examples.put(
        "shipping", Stream.concat(Stream.of(shared), about(shipping, 9).stream()).toList());

    assertThat(fit().rank(shared).verdict()).isEqualTo(UNCLEAR);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1, 0.35})
  void examplesThatAreNearlyOneTextDoNotMakeOtherWordingsFar(double variety) {
    float[] template = about(billing);
    examples.put("billing", strangers(30).stream().map(v -> mix(template, variety, v)).toList());
    examples.put("shipping", about(shipping, 2));
    Classifier classifier = fit();

    assertThat(strangers(30))
        .map(own -> classifier.rank(mix(billing, 1.5, own)).verdict())
        .doesNotContain(NOTHING_NEAR);
  }

  @Test
  void branchesThatTheExamplesConfuseNeedAGreaterLead() {
    examples.put("billing", about(billing, 30));
    examples.put("shipping", about(shipping, 30));
    float[] leaning = mix(billing, 0.75, shipping);
    assertClear(fit(), leaning, "billing");

    float[] returns = direction();
    float[] refunds = direction();
    examples.put(
        "returns", Stream.concat(about(returns, 20).stream(), about(refunds, 3).stream()).toList());
    examples.put("refunds", about(refunds, 20));

    assertThat(fit().rank(leaning).verdict()).isEqualTo(UNCLEAR);
  }

  @Test
  void thousandsOfExamplesAreCondensedAndALoneTopicSurvives() {
    float[] lone = direction();
    examples.put("billing", Stream.concat(about(billing, 3000).stream(), Stream.of(lone)).toList());
    examples.put("shipping", about(shipping, 600));
    Classifier classifier = fit();

    assertClear(classifier, lone, "billing");
    assertClear(classifier, about(shipping), "shipping");
  }

  @Test
  void theBestFiveComeInOrderAndTheLengthOfVectorsChangesNothing() {
    List<float[]> topics = strangers(12);
    topics.forEach(topic -> examples.put("topic" + examples.size(), about(topic, 4)));
    List<float[]> background = strangers(32);
    float[] request = about(topics.get(7));
    Ranking ranking = Classifier.fit(examples, background).rank(request);
    examples.replaceAll((name, all) -> all.stream().map(v -> times(v, 0x1p100f)).toList());

    assertThat(ranking.best()).hasSize(5).first().extracting(Score::branch).isEqualTo("topic7");
    assertThat(ranking.best()).map(Score::value).isSortedAccordingTo(Collections.reverseOrder());
    assertThat(Classifier.fit(examples, background).rank(times(request, 0x1p-60f)))
        .isEqualTo(ranking);
  }

  @Test
  void aRequestForAHiddenBranchIsNotClearForAnother() {
    examples.put("billing", about(billing, 5));
    examples.put("shipping", about(shipping, 5));
    Classifier classifier = fit();

    Ranking ranking = classifier.rank(mix(billing, 0.8, shipping), "shipping"::equals);

    assertThat(ranking.best()).map(Score::branch).containsExactly("shipping");
    assertThat(ranking.verdict()).isEqualTo(UNCLEAR);
    assertThat(classifier.rank(billing, name -> false))
        .isEqualTo(new Ranking(List.of(), NOTHING_NEAR));
  }

  @Test
  void vectorsOfZerosAreLikeNothing() {
    examples.put("billing", List.of(new float[] {1, 0, 0}, new float[3]));
    examples.put("shipping", List.of(new float[] {0, 1, 0}));
    Classifier classifier = Classifier.fit(examples, Collections.nCopies(32, new float[3]));

    assertClear(classifier, new float[] {2, 0, 0}, "billing");
    assertThat(classifier.rank(new float[] {1, 1, 0}).verdict()).isEqualTo(UNCLEAR);
    assertThat(classifier.rank(new float[] {0, 0, 1}).verdict()).isEqualTo(NOTHING_NEAR);
    assertThat(classifier.rank(new float[3]).verdict()).isEqualTo(NOTHING_NEAR);
  }

  @Test
  void anEmbedderThatGivesEveryTextOneVectorDecidesNothing() {
    examples.put("billing", List.of(billing, billing));
    examples.put("shipping", List.of(billing));

    Ranking ranking = Classifier.fit(examples, Collections.nCopies(32, billing)).rank(billing);

    assertThat(ranking.verdict()).isNotEqualTo(CLEAR);
    assertThat(ranking.best()).allSatisfy(score -> assertThat(score.value()).isBetween(0.0, 1.0));
  }

  @Test
  void leavingAPointOutPredictsWhatFittingWithoutItDoes() {
    List<float[]> points = about(billing, 9);
    int[] branchOf = {0, 0, 1, 1, 1, Ridge.NONE, 2, 2, 0};
    Ridge whole = new Ridge(cosines(points), branchOf, 3);
    Ridge without = new Ridge(cosines(points.subList(0, 8)), branchOf, 3);

    assertThat(whole.predictWithout(8))
        .containsExactly(
            without.predict(new Vectors(points.subList(0, 8)).cosines(points.get(8), 0)),
            within(1e-5f));
  }

  @Test
  void badInputIsRefusedByName() {
    assertRefused("not 0 and 0");
    examples.put("billing", List.of());
    assertRefused("billing has no example");
    examples.put("billing", List.of(new float[3]));
    assertRefused("has 3 numbers, and others have 256");
    examples.put("billing", List.of(times(billing, Float.NaN)));
    assertRefused("NaN");
    examples.put("billing", Collections.nCopies(20_001, billing));
    assertRefused("up to 20000 examples");
    examples.put("billing", List.of(billing));
    assertThatIllegalArgumentException().isThrownBy(() -> fit().rank(new float[3]));
    IntStream.range(0, 2000).forEach(i -> examples.put("b" + i, List.of(billing)));
    assertRefused("1 to 2000 branches");
  }

  private void assertRefused(String cause) {
    assertThatIllegalArgumentException().isThrownBy(this::fit).withMessageContaining(cause);
  }

  private static void assertClear(Classifier classifier, float[] request, String branch) {
    Ranking ranking = classifier.rank(request);
    assertThat(ranking.best().get(0).branch()).isEqualTo(branch);
    assertThat(ranking.verdict()).as("%s", ranking).isEqualTo(CLEAR);
  }

  /** By chance, some random directions are near an example. */
  private static void assertDeclinesStrangers(Classifier classifier, List<float[]> strangers) {
    List<Verdict> verdicts = strangers.stream().map(one -> classifier.rank(one).verdict()).toList();
    assertThat(Collections.frequency(verdicts, CLEAR)).isLessThanOrEqualTo(verdicts.size() / 20);
    assertThat(Collections.frequency(verdicts, NOTHING_NEAR))
        .isGreaterThan(verdicts.size() * 2 / 3);
  }

  private Classifier fit() {
    return Classifier.fit(examples, strangers(32));
  }

  private List<float[]> strangers(int count) {
    return Stream.generate(this::direction).limit(count).toList();
  }

  private List<float[]> about(float[] topic, int count) {
    return Stream.generate(() -> about(topic)).limit(count).toList();
  }

  private float[] about(float[] topic) {
    return mix(topic, 1, direction());
  }

  private float[] direction() {
    float[] vector = new float[DIMENSIONS];
    for (int d = 0; d < DIMENSIONS; d++) {
      vector[d] = (float) random.nextGaussian();
    }
    return Vectors.unit(vector);
  }

  private static float[] mix(float[] vector, double weight, float[] other) {
    float[] sum = vector.clone();
    Vectors.addTimes(sum, (float) weight, other, 0, sum.length);
    return Vectors.unit(sum);
  }

  private static float[] times(float[] vector, float factor) {
    float[] product = new float[vector.length];
    Vectors.addTimes(product, factor, vector, 0, product.length);
    return product;
  }

  private static float[][] cosines(List<float[]> points) {
    Vectors all = new Vectors(points);
    return points.stream().map(point -> all.cosines(point, 0)).toArray(float[][]::new);
  }
}
