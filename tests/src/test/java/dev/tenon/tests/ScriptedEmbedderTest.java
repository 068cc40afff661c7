package dev.tenon.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedEmbedder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScriptedEmbedderTest {
  private static double dot(float[] one, float[] other) {
    return IntStream.range(0, one.length).mapToDouble(i -> one[i] * other[i]).sum();
  }

  private static double cosine(String one, String other) {
    float[] a = ScriptedEmbedder.byWords().embed(one);
    float[] b = ScriptedEmbedder.byWords().embed(other);
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  }

  @Test
  void textsAreAsNearAsTheWordsThatTheyShare() {
    assertThat(cosine("Late parcel!", "parcel, late")).isEqualTo(1);
    assertThat(cosine("late parcel", "lost parcel")).isCloseTo(0.5, within(0.15));
    assertThat(cosine("late parcel", "wrong invoice")).isCloseTo(0, within(0.15));
    assertThat(cosine("a1", "a2")).isCloseTo(0, within(0.15));
  }

  @Test
  void aTextOutsideTheScriptIsNearNothing() {
    ScriptedEmbedder embedder = ScriptedEmbedder.of(Map.of("a", new float[] {1, 2}));

    embedder.embed("a")[0] = 9;

    assertThat(embedder.embed(List.of("a", "b"))).containsExactly(new float[] {1, 2}, new float[2]);
    assertThat(embedder.requests()).containsExactly(List.of("a"), List.of("a", "b"));
  }

  @Test
  void itFailsUntilItIsToldToWork() {
    ScriptedEmbedder embedder =
        ScriptedEmbedder.byWords().failing(ModelException.Kind.UNAVAILABLE, "Down.");

    assertThatThrownBy(() -> embedder.embed("a")).hasMessage("Down.");
    assertThat(embedder.working().embed("b")).isNotEmpty();
    assertThat(embedder.texts()).containsExactly("a", "b");
  }

  @Test
  void twoShareANameOnlyIfTheyAreGivenOne() {
    assertThat(ScriptedEmbedder.byWords().name()).isNotEqualTo(ScriptedEmbedder.byWords().name());
    assertThat(ScriptedEmbedder.byWords().named("words").name()).isEqualTo("words");
  }
}
