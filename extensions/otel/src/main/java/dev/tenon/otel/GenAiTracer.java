package dev.tenon.otel;

import dev.tenon.agent.Event;
import dev.tenon.agent.Tracer;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.context.Context;

/**
 * Records a span for each run, model call and tool call, under the caller's current span, and
 * metrics of their time and tokens. It is immutable. Agents that are nested in each other should
 * share one, since each tracer records its own spans.
 *
 * <pre>{@code
 * Agent agent = ReActAgent.builder(model).tracer(GenAiTracer.of(openTelemetry)).build();
 * }</pre>
 */
public final class GenAiTracer implements Tracer {
  private static final String SCOPE = "dev.tenon";

  private final io.opentelemetry.api.trace.Tracer tracer;
  private final Metrics metrics;
  private final boolean recordsContent;

  private GenAiTracer(
      io.opentelemetry.api.trace.Tracer tracer, Metrics metrics, boolean recordsContent) {
    this.tracer = tracer;
    this.metrics = metrics;
    this.recordsContent = recordsContent;
  }

  /** A tracer that records names, times and counts, and nothing that was said. */
  public static GenAiTracer of(OpenTelemetry openTelemetry) {
    return new GenAiTracer(
        openTelemetry.getTracer(SCOPE), new Metrics(openTelemetry.getMeter(SCOPE)), false);
  }

  /** A tracer that also records prompts, replies, arguments, results and the text of errors. */
  public GenAiTracer withContent() {
    return new GenAiTracer(tracer, metrics, true);
  }

  @Override
  public Span start(Start start) {
    Operation operation = Operation.of(start.event());
    Context parent = parentOf(start);
    SpanBuilder span =
        tracer
            .spanBuilder(operation.spanName())
            .setParent(parent)
            .setSpanKind(operation.kind())
            .setAllAttributes(operation.attributes())
            .setAttribute("tenon.run.id", start.runId())
            .setAttribute("tenon.path", start.event().path());
    start.conversation().ifPresent(id -> span.setAttribute("gen_ai.conversation.id", id));
    if (start.isResumed() && start.event() instanceof Event.RunStarted) {
      span.setAttribute("tenon.run.resumed", true);
    }
    return new OpenSpan(parent.with(span.startSpan()), operation, metrics, recordsContent);
  }

  @Override
  public Runnable carry(Runnable task) {
    return Context.current().wrap(task);
  }

  /** The current span, unless a tool has lost it by starting an agent on a thread of its own. */
  private static Context parentOf(Start start) {
    Context current = Context.current();
    return start.parent().orElse(null) instanceof OpenSpan parent
            && !traceOf(parent.context()).equals(traceOf(current))
        ? parent.context()
        : current;
  }

  private static String traceOf(Context context) {
    return io.opentelemetry.api.trace.Span.fromContext(context).getSpanContext().getTraceId();
  }
}
