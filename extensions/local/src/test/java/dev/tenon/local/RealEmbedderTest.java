package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Downloads and converts the default embedder, into the user's cache. The right values are those of
 * sentence-transformers, and {@code reference-vectors.py} beside them says how they were made.
 */
@Tag("wide")
class RealEmbedderTest {
  static List<JsonNode> references() throws IOException {
    try (InputStream in = RealEmbedderTest.class.getResourceAsStream("reference-vectors.jsonl")) {
      return new String(in.readAllBytes(), UTF_8).lines().map(Json::parse).toList();
    }
  }

  @ParameterizedTest(name = "line {index}")
  @MethodSource("references")
  void givesTheReferencesVector(JsonNode reference) {
    float[] expected = new float[384];
    for (int i = 0; i < expected.length; i++) {
      expected[i] = reference.get("vector").get(i).floatValue();
    }
    assertThat(LocalEmbedder.create().embed(reference.get("text").asText()))
        .containsExactly(expected, within(0.001f));
  }
}
