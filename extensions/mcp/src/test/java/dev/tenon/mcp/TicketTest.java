package dev.tenon.mcp;

import static dev.tenon.mcp.ServerTest.YES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import org.junit.jupiter.api.Test;

/** With no session, the client carries an approval back, and so could misplace it. */
class TicketTest {
  private static final String CALL = "\"name\":\"refund\",\"arguments\":{\"order\":\"o1\"},";

  private final Bank bank = new Bank();

  @Test
  void anApprovalWorksOnceAndForItsOwnCallOnly() throws Exception {
    try (Pipe pipe = new Pipe(bank.server(), /* stateless= */ true, /* canAsk= */ true)) {
      JsonNode first = pipe.call("refund", "{\"order\":\"o1\"}");
      JsonNode second = pipe.call("refund", "{\"order\":\"o1\"}");
      JsonNode madeUp = Json.parse("{\"result\":{\"requestState\":\"x\"}}");

      assertThat(ServerTest.textOf(pipe.retry(CALL, first, YES))).isEqualTo("refunded o1");
      assertThat(errorOf(pipe.retry(CALL, first, YES))).contains("was answered");
      assertThat(errorOf(pipe.retry(CALL, madeUp, YES))).contains("has expired");
      assertThat(errorOf(pipe.retry(CALL.replace("o1", "o2"), second, YES)))
          .contains("not the call");

      pipe.request("tools/call", CALL + "\"inputResponses\":{\"approval\":" + YES + "},");
      assertThat(pipe.next().at("/result/resultType").asText()).isEqualTo("input_required");
    }
    assertThat(bank.refunded).containsExactly("o1");
  }

  private static String errorOf(JsonNode reply) {
    return reply.at("/error/message").asText();
  }
}
