package dev.tenon.local;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import okio.Buffer;
import okio.ByteString;

/** The two routes of the Hugging Face hub that a download uses. */
final class LoopbackHub extends Dispatcher implements AutoCloseable {
  final Map<String, Map<String, byte[]>> repositories = new ConcurrentHashMap<>();
  final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  volatile int mostBytesPerReply = Integer.MAX_VALUE;
  volatile int refusedFrom = Integer.MAX_VALUE;
  volatile boolean honoursRanges = true;
  volatile boolean corrupts;
  final Queue<Integer> failures = new ConcurrentLinkedQueue<>();
  volatile Runnable beforeFile = () -> {};

  private final MockWebServer server = new MockWebServer();

  LoopbackHub() throws IOException {
    server.setDispatcher(this);
    server.start();
  }

  String address() {
    return server.url("/").toString();
  }

  List<String> filesAskedFor() {
    return requests.stream()
        .map(request -> request.getUrl().encodedPath())
        .filter(path -> path.contains("/resolve/"))
        .map(path -> path.replaceFirst(".*/resolve/main/", ""))
        .toList();
  }

  @Override
  public MockResponse dispatch(RecordedRequest request) {
    requests.add(request);
    if (!failures.isEmpty()) {
      return new MockResponse.Builder().code(failures.remove()).build();
    }
    List<String> path = request.getUrl().pathSegments();
    int owner = path.get(0).equals("api") ? 2 : 0;
    Map<String, byte[]> files = repositories.get(path.get(owner) + "/" + path.get(owner + 1));
    if (files == null) {
      return new MockResponse.Builder().code(403).build();
    }
    return owner == 2
        ? page(files, request.getUrl().queryParameter("cursor"))
        : file(files.get(String.join("/", path.subList(4, path.size()))), request);
  }

  /** Lists three files a page. */
  private static MockResponse page(Map<String, byte[]> files, String cursor) {
    int first = cursor == null ? 0 : Integer.parseInt(cursor);
    ArrayNode entries = Json.array();
    for (String name : files.keySet().stream().sorted().skip(first).limit(3).toList()) {
      byte[] content = files.get(name);
      ObjectNode entry = entries.addObject().put("type", "file").put("path", name);
      Buffer blob = new Buffer().writeUtf8("blob " + content.length + "\0").write(content);
      entry.put("size", content.length).put("oid", blob.sha1().hex());
      if (!name.endsWith(".json")) {
        String hash = ByteString.of(content).sha256().hex();
        entry.putObject("lfs").put("oid", hash).put("size", content.length);
      }
    }
    MockResponse.Builder page = new MockResponse.Builder().body(Json.write(entries));
    if (first + 3 < files.size()) {
      page.addHeader("Link", "<?cursor=" + (first + 3) + ">; rel=\"next\"");
    }
    return page.build();
  }

  private MockResponse file(byte[] content, RecordedRequest request) {
    beforeFile.run();
    String range = honoursRanges ? request.getHeaders().get("Range") : null;
    int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
    if (from >= refusedFrom) {
      return new MockResponse.Builder().code(503).build();
    }
    byte[] sent = corrupts ? new byte[content.length] : content;
    return new MockResponse.Builder()
        .code(range == null ? 200 : 206)
        .body(new Buffer().write(sent, from, Math.min(mostBytesPerReply, sent.length - from)))
        .setHeader("Content-Length", sent.length - from)
        .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE)
        .addHeader("Connection", "close")
        .build();
  }

  @Override
  public void close() {
    server.close();
  }
}
