package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmExitTest {
  @ParameterizedTest
  @CsvSource({"return, 0, 1", "close, 0, 1", "throw, 1, 1", "outlive, 0, 2", "exit, 7, 1"})
  void theJvmEndsAsItWouldWithoutTheEngineAndPrintsNothingElse(
      String action, int status, int replies, @TempDir Path folder) throws Exception {
    TinyModel.assumeEngineLoads();
    Process child = ChildJvm.start(Map.of(), action, TinyModel.gguf(folder).toString());
    try {
      assertThat(child.waitFor()).isEqualTo(status);
      assertThat(child.inputReader(UTF_8).lines()).isEqualTo(Collections.nCopies(replies, "1"));
      String errors = child.errorReader(UTF_8).lines().collect(joining("\n"));
      if (action.equals("throw")) {
        assertThat(errors).startsWith("Exception in thread \"main\"").contains("main failed");
      } else {
        assertThat(errors).isEmpty();
      }
    } finally {
      child.destroyForcibly();
    }
  }
}
