package dev.tenon.otel;

import dev.tenon.agent.Event;
import dev.tenon.agent.Route;
import dev.tenon.agent.Tracer;
import dev.tenon.model.Usage;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import java.util.Locale;

/** The span of a run or step that is under way. */
record OpenSpan(Context context, Operation operation, Metrics metrics, boolean recordsContent)
    implements Tracer.Span {

  @Override
  @SuppressWarnings("MustBeClosedChecker") // The runtime runs the result in a finally block.
  public Runnable enter() {
    return context.makeCurrent()::close;
  }

  @Override
  public void note(Event.Note note) {
    AttributesBuilder attributes = Attributes.builder();
    if (recordsContent) {
      attributes.put("tenon.note.text", Content.capped(note.text()));
    }
    if (note.kind() == Event.Note.Kind.HANDOFF) {
      attributes.put("tenon.handoff.to", note.text());
    }
    note.route().ifPresent(route -> describe(route, attributes));
    Span.fromContext(context)
        .addEvent("tenon." + note.kind().name().toLowerCase(Locale.ROOT), attributes.build());
  }

  // As attributes, since a span keeps few events and would drop the last reports.
  @Override
  public void progress(Event.ToolProgress report) {
    Span span = Span.fromContext(context);
    report.progress().done().ifPresent(done -> span.setAttribute("tenon.progress.done", done));
    report.progress().total().ifPresent(total -> span.setAttribute("tenon.progress.total", total));
    if (recordsContent) {
      span.setAttribute("tenon.progress.message", report.progress().message());
    }
  }

  @Override
  public void end(Event.Ended ended) {
    Span span = Span.fromContext(context);
    try {
      Ending ending = Ending.of(ended);
      span.setAttribute("tenon.status", ending.status());
      if (ended instanceof Event.RunEnded run && !run.outcome().answeredBy().isEmpty()) {
        span.setAttribute("tenon.answered_by", run.outcome().answeredBy());
      }
      count(span, ending.usage());
      if (ending.errorType() != null) {
        span.setAttribute("error.type", ending.errorType());
        span.setStatus(StatusCode.ERROR, recordsContent ? Content.capped(ending.reason()) : "");
      }
      if (recordsContent && span.isRecording()) {
        span.setAllAttributes(Content.of(operation.started(), ended));
      }
      metrics.record(operation, ended, ending, context);
    } finally {
      span.end();
    }
  }

  private static void describe(Route route, AttributesBuilder attributes) {
    attributes.put("tenon.route.branch", route.branch());
    attributes.put("tenon.route.decider", route.decider().name().toLowerCase(Locale.ROOT));
    route.scores().forEach(one -> attributes.put("tenon.route.score." + one.branch(), one.value()));
  }

  private static void count(Span span, Usage usage) {
    if (usage.totalTokens() > 0) {
      span.setAttribute("gen_ai.usage.input_tokens", usage.inputTokens());
      span.setAttribute("gen_ai.usage.output_tokens", usage.outputTokens());
    }
    // The conventions have no name for a cost yet.
    usage.cost().ifPresent(cost -> span.setAttribute("tenon.usage.cost", cost.doubleValue()));
    if (usage.cachedTokens() > 0) {
      span.setAttribute("gen_ai.usage.cache_read.input_tokens", usage.cachedTokens());
    }
    if (usage.cacheWriteTokens() > 0) {
      span.setAttribute("gen_ai.usage.cache_write.input_tokens", usage.cacheWriteTokens());
    }
    if (usage.reasoningTokens() > 0) {
      span.setAttribute("gen_ai.usage.reasoning.output_tokens", usage.reasoningTokens());
    }
  }
}
