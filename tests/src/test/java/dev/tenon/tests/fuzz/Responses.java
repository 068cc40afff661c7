package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static dev.tenon.tests.fuzz.Checks.json;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.provider.Models;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;

/** The input is the body of a provider's response, in each wire format. No socket is opened. */
public final class Responses {
  private static final ChatRequest QUESTION = ChatRequest.of(Message.user("q"));
  private static final List<Provider> PROVIDERS =
      List.of(
          new Provider("openai-chat", true),
          new Provider("mistral", true),
          new Provider("anthropic", true),
          new Provider("gemini", true),
          // Its pieces and its whole text are sent apart, so a server can make them differ.
          new Provider("openai-responses", false));

  private Responses() {}

  public static void fuzzerTestOneInput(byte[] input) {
    for (Provider provider : PROVIDERS) {
      Object whole = provider.ask(QUESTION, 200, input, Integer.MAX_VALUE);
      checkEqual(provider.ask(QUESTION, 200, input, 1), whole, "packets change nothing");
      if (whole instanceof Message message) {
        List<Message> turn = new ArrayList<>(List.of(message));
        message.toolCalls().forEach(call -> turn.add(Message.toolResult(call, "ok", false)));
        turn.add(Message.user("Go on."));
        provider.ask(QUESTION.followedBy(turn), 200, input, Integer.MAX_VALUE);
      }
      for (int status : new int[] {400, 429}) {
        Object refused = provider.ask(QUESTION, status, input, Integer.MAX_VALUE);
        check(refused instanceof ModelException.Kind, "an error is never a reply", refused);
      }
    }
  }

  private static final class Provider {
    private final ChatModel model;
    private final boolean streamsItsText;
    private int status;
    private Source body;

    Provider(String name, boolean streamsItsText) {
      this.streamsItsText = streamsItsText;
      this.model =
          Models.builder(name + ":scripted")
              .baseUrl("http://127.0.0.1/v1")
              .apiKey("unused")
              .attempts(1)
              .httpClient(new OkHttpClient.Builder().addInterceptor(this::respond).build())
              .build();
    }

    /** The reply's message, or the kind of failure. */
    Object ask(ChatRequest request, int status, byte[] bytes, int packetSize) {
      this.status = status;
      this.body =
          new ForwardingSource(new Buffer().write(bytes)) {
            @Override
            public long read(Buffer sink, long count) throws IOException {
              return super.read(sink, Math.min(count, packetSize));
            }
          };
      StringBuilder streamed = new StringBuilder();
      try {
        ChatReply reply =
            model.chat(request, ChatCall.streaming(new Cancellation(), streamed::append));
        checkCounts(reply.usage());
        if (streamsItsText) {
          checkEqual(streamed.toString(), reply.text(), "what streams is the reply's text");
        }
        return reply.message();
      } catch (ModelException e) {
        checkCounts(e.usage());
        return e.kind();
      }
    }

    private Response respond(Interceptor.Chain chain) throws IOException {
      Buffer sent = new Buffer();
      chain.request().body().writeTo(sent);
      String request = sent.readUtf8();
      check(json(request).isObject(), "a reply can be sent back", request);
      return new Response.Builder()
          .request(chain.request())
          .protocol(Protocol.HTTP_1_1)
          .code(status)
          .message("")
          .body(ResponseBody.create(Okio.buffer(body), null, -1))
          .build();
    }

    private static void checkCounts(Usage usage) {
      Usage twice = usage.plus(usage);
      check(
          LongStream.of(
                  usage.inputTokens(),
                  usage.outputTokens(),
                  usage.cachedTokens(),
                  usage.reasoningTokens(),
                  twice.totalTokens())
              .allMatch(count -> count >= 0),
          "no reply gives tokens back to a budget",
          usage);
    }
  }
}
