package dev.tenon.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Downloads and converts SmolLM2, into the user's cache. */
@Tag("wide")
class RealModelTest {
  private final LocalModel model =
      LocalModel.builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build();

  /** The right values are those of Transformers 5.27, decoding greedily in 32 bits. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          What is the capital of France? | 24 | 8 | The capital of France is Paris.
          Add 1234 and 56. | 28 | 15 | 1234 + 56 = 1798
          Name three colours. | 21 | 11 | Three colours are blue, green, and red.
          """)
  void saysWhatTheReferenceImplementationSays(String question, int in, int out, String answer) {
    ChatReply reply =
        model.chat(ChatRequest.of(Message.system("Be brief."), Message.user(question)));
    assertThat(reply.text()).isEqualTo(answer);
    assertThat(reply.usage().inputTokens()).isEqualTo(in);
    assertThat(reply.usage().outputTokens()).isEqualTo(out);
  }

  @Test
  void answersWithinASchema() {
    String schema =
        """
        {"properties":{"mood":{"const":"🙂"},"capital":{"enum":["Rome","Paris","Oslo"]}},
         "required":["mood","capital"]}
        """;
    ChatRequest request = ChatRequest.of(Message.user("What is the capital of France?"));
    assertThat(model.chat(request.withReplySchemas(List.of(schema))).text())
        .isEqualToIgnoringWhitespace("{\"mood\":\"🙂\",\"capital\":\"Paris\"}");
  }
}
