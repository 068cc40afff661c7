package dev.tenon.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetsTest {
  @Test
  void theSplitIsDisjointAndAlwaysTheSame(@TempDir Path folder) throws IOException {
    List<ObjectNode> rows =
        IntStream.range(0, 30).mapToObj(i -> Json.object().put("id", i)).toList();
    Datasets.split(rows, folder, "a");
    Datasets.split(rows, folder, "b");
    List<JsonNode> tuning = Datasets.read(folder.resolve("a-tuning.jsonl"));
    assertThat(tuning).hasSize(10).isEqualTo(Datasets.read(folder.resolve("b-tuning.jsonl")));
    assertThat(Datasets.read(folder.resolve("a-reported.jsonl")))
        .hasSize(20)
        .doesNotContainAnyElementsOf(tuning);
  }
}
