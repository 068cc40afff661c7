package dev.tenon.provider;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.Media;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A whole run with files, against a scripted server. */
class MediaOverHttpTest {
  @AutoClose private final Stub stub = new Stub();

  /** Crops an image. */
  @Tool(readOnly = true)
  static Media crop(Media image) {
    return Media.of(Arrays.copyOfRange(image.bytes(), 1, 10), image.mediaType());
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void theTasksFileAndTheToolsAreEachSentOnce(Wire wire) {
    Media shot = Media.ofBase64("VGhlIHdob2xlIHNjcmVlbg==", "image/png");
    stub.send(wire.call("crop", "{'image':'" + shot + "'}", Wire.Ending.WHOLE), wire.hi());
    Agent agent =
        ReActAgent.builder(stub.model(wire.model)).tools(MediaOverHttpTestToolset.of()).build();

    assertThatRun(agent.run(Task.of("Crop it").withMedia(shot))).answered("Hi");

    assertThat(stub.body().toString()).containsOnlyOnce(shot.base64()).contains(shot.reference());
    assertThat(stub.body().toString())
        .containsOnlyOnce(shot.base64())
        .containsOnlyOnce(crop(shot).base64());
  }
}
