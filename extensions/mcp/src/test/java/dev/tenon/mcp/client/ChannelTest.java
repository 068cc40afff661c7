package dev.tenon.mcp.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class ChannelTest {
  private final Silent transport = new Silent();
  private final Channel channel = new Channel(transport);

  @Test
  void aLossFailsNoRequestThatWasMadeAfterIt() {
    List<String> failed = new ArrayList<>();
    ask(
        1,
        first -> {
          failed.add("first");
          ask(2, second -> failed.add("second"));
        });

    transport.onFault.accept(new Fault(Fault.Kind.LOST, "Gone."));

    assertThat(failed).containsExactly("first");
  }

  private void ask(long id, Consumer<Throwable> onError) {
    channel
        .exchange(new JSONRPCRequest("tools/call", id, Map.of()), "any")
        .doOnError(onError)
        .onErrorComplete()
        .subscribe();
  }

  private static final class Silent implements McpClientTransport {
    Consumer<Throwable> onFault;

    @Override
    public void setExceptionHandler(Consumer<Throwable> handler) {
      onFault = handler;
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      throw new UnsupportedOperationException();
    }
  }
}
