package dev.tenon.cli;

import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/** Takes OTLP over HTTP on loopback, and decodes it with the protocol's own classes. */
final class OtlpReceiver extends Dispatcher implements AutoCloseable {
  final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();
  final List<ResourceSpans> traces = new CopyOnWriteArrayList<>();
  final List<Metric> metrics = new CopyOnWriteArrayList<>();
  volatile int status = 200;
  private final MockWebServer server = new MockWebServer();

  OtlpReceiver() throws IOException {
    server.setDispatcher(this);
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  String url() {
    return "http://127.0.0.1:" + server.getPort();
  }

  List<Span> spans() {
    return traces.stream()
        .flatMap(resource -> resource.getScopeSpansList().stream())
        .flatMap(scope -> scope.getSpansList().stream())
        .toList();
  }

  @Override
  public MockResponse dispatch(RecordedRequest request) {
    requests.add(request);
    byte[] body = request.getBody().toByteArray();
    try {
      if (request.getTarget().endsWith("/v1/traces")) {
        traces.addAll(ExportTraceServiceRequest.parseFrom(body).getResourceSpansList());
      } else {
        ExportMetricsServiceRequest.parseFrom(body).getResourceMetricsList().stream()
            .flatMap(resource -> resource.getScopeMetricsList().stream())
            .forEach(scope -> metrics.addAll(scope.getMetricsList()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new MockResponse.Builder().code(status).build();
  }

  @Override
  public void close() {
    server.close();
  }
}
