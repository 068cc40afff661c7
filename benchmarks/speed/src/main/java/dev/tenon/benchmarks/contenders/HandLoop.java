package dev.tenon.benchmarks.contenders;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tenon.provider.internal.http.NoDelaySockets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** The least loop that works, on OkHttp and the caller's thread: one call a turn, and no errors. */
final class HandLoop implements Contender.Chat {
  private static final MediaType JSON = MediaType.get("application/json");

  private final OkHttpClient http =
      new OkHttpClient.Builder().socketFactory(NoDelaySockets.INSTANCE).build();
  private final Contender tools;
  private final String definitions;
  private final String url;

  HandLoop(Contender tools, String definitions, String baseUrl) {
    this.tools = tools;
    this.definitions = definitions;
    this.url = baseUrl.concat("/chat/completions");
  }

  @Override
  public String answer(String request) {
    StringBuilder body =
        new StringBuilder("{\"model\":\"scripted\",\"tools\":[").append(definitions);
    quote(request, body.append("],\"messages\":[{\"role\":\"user\",\"content\":")).append('}');
    while (true) {
      Map<String, String> reply = post(body.toString().concat("]}"));
      if (!reply.containsKey("arguments")) {
        return requireNonNull(reply.get("content"));
      }
      String id = requireNonNull(reply.get("id"));
      String name = requireNonNull(reply.get("name"));
      String arguments = reply.get("arguments");
      quote(
          id,
          body.append(",{\"role\":\"assistant\",\"tool_calls\":[{\"type\":\"function\",\"id\":"));
      quote(name, body.append(",\"function\":{\"name\":"));
      quote(arguments, body.append(",\"arguments\":"));
      quote(id, body.append("}}]},{\"role\":\"tool\",\"tool_call_id\":"));
      quote(tools.call(name, arguments), body.append(",\"content\":")).append('}');
    }
  }

  /** The last string under each name in the reply. */
  private Map<String, String> post(String body) {
    Request request = new Request.Builder().url(url).post(RequestBody.create(body, JSON)).build();
    Map<String, String> strings = new HashMap<>();
    try (Response response = http.newCall(request).execute();
        JsonParser in = ByHand.JSON.createParser(response.body().bytes())) {
      for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          strings.put(in.currentName(), in.getText());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return strings;
  }

  private static StringBuilder quote(String text, StringBuilder out) {
    JsonStringEncoder.getInstance().quoteAsString(text, out.append('"'));
    return out.append('"');
  }
}
