package dev.tenon.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Prices;
import dev.tenon.model.Usage;
import java.math.BigDecimal;
import java.util.ArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StreamedCostTest {
  @AutoClose private final Stub stub = new Stub();

  @ParameterizedTest
  @EnumSource
  void aStreamCountsCacheReadsAndWritesApart(Wire wire) {
    stub.send(Stub.events(eventsOf(wire)));
    Prices prices = Prices.of(100, 1000).withCachedInput(10).withCacheWrite(200);

    Usage usage =
        stub.model(wire.model)
            .withPrices(prices)
            .chat(ChatRequest.of(Message.user("Hello")), Stub.into(new ArrayList<>()))
            .usage();

    BigDecimal cost = new BigDecimal(wire == Wire.GEMINI ? "0.0082" : "0.0088");
    assertThat(usage).isEqualTo(wire.callUsage().withCost(cost));
  }

  private static String[] eventsOf(Wire wire) {
    return switch (wire) {
      case CHAT ->
          new String[] {
            "{'choices':[{'delta':{'content':'Hi'},'finish_reason':'stop'}],'usage':null}",
            "{'choices':[],'usage':{'prompt_tokens':30,'completion_tokens':7,'prompt_tokens_details':{'cached_tokens':20,'cache_write_tokens':6}}}",
            "[DONE]"
          };
      case RESPONSES ->
          new String[] {
            "{'type':'response.output_text.delta','delta':'Hi'}",
            "{'type':'response.completed','response':{'status':'completed','output':[{'type':'message','content':[{'text':'Hi'}]}],'usage':{'input_tokens':30,'output_tokens':7,'input_tokens_details':{'cached_tokens':20,'cache_write_tokens':6}}}}"
          };
      case ANTHROPIC ->
          new String[] {
            "{'type':'message_start','message':{'usage':{'input_tokens':4,'cache_creation_input_tokens':6,'cache_read_input_tokens':20,'output_tokens':1}}}",
            "{'type':'content_block_start','index':0,'content_block':{'type':'text','text':'Hi'}}",
            "{'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'cache_read_input_tokens':null,'output_tokens':7}}",
            "{'type':'message_stop'}"
          };
      case GEMINI ->
          new String[] {
            "{'candidates':[{'content':{'parts':[{'text':'Hi'}]}}],'usageMetadata':{'promptTokenCount':30}}",
            "{'candidates':[{'finishReason':'STOP'}],'usageMetadata':{'promptTokenCount':30,'candidatesTokenCount':7,'cachedContentTokenCount':20}}"
          };
    };
  }
}
