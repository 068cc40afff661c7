package dev.tenon.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ParagraphsTest {
  private final Paragraphs paragraphs =
      new Paragraphs(
          List.of(
              "Arden\tA town with a tower.",
              "Arden Tower Hotel\tA hotel.",
              "Arden Tower\tIt was built of brick."));

  @Test
  void findsTheParagraphWhoseTitleFitsBest() {
    assertThat(paragraphs.search("the ARDEN tower")).isEqualTo("It was built of brick.");
    assertThat(paragraphs.search("town")).isEqualTo("A town with a tower.");
    assertThat(paragraphs.search("Corvo")).isEqualTo("Nothing was found.");
  }
}
