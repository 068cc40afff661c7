package dev.tenon.tool.spi;

import dev.tenon.internal.Foreign;
import dev.tenon.internal.Texts;
import dev.tenon.tool.json.Adapted;
import dev.tenon.tool.json.Exchange;
import dev.tenon.tool.json.Items;
import dev.tenon.tool.json.Output;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a tool's result out of what its method returned it in.
 *
 * @param sequential whether the tool's turn must last as long as its work
 */
record Wrappers(boolean sequential, Exchange exchange) {
  private static final String MONO = "reactor.core.publisher.Mono";
  private static final String ENTITY = "org.springframework.http.HttpEntity";
  private static final int LONGEST_REASON = 2000;

  /** The value in a future, a {@code Mono}, an HTTP entity or a library's optional. */
  @Nullable Object valueIn(Object wrapper) throws Throwable {
    if (wrapper instanceof CompletionStage<?> stage) {
      return Stages.await(stage, sequential);
    } else if (wrapper instanceof Future<?> future) {
      return Stages.get(future, sequential);
    } else if (Foreign.is(wrapper, MONO)) {
      List<?> items = itemsIn(wrapper);
      return items.isEmpty() ? null : items.get(0);
    }
    return Foreign.is(wrapper, ENTITY)
        ? body(wrapper)
        : Adapted.<Optional<?>>wire(wrapper.getClass(), wrapper).orElse(null);
  }

  /** All that a stream, an iterator or a publisher gives. */
  List<?> itemsIn(Object source) throws Throwable {
    try {
      return isPublisher(source) ? Collector.itemsOf(source, sequential) : Items.of(source);
    } catch (Output.Unwritable tooMany) {
      exchange.returned();
      throw tooMany;
    }
  }

  /** What is inside all of a value's wrappers, which only its class tells. */
  @Nullable Object unwrap(@Nullable Object result) throws Throwable {
    Object value = result;
    while (value != null && holdsOne(value)) {
      value = valueIn(value);
    }
    return value != null && holdsMany(value) ? itemsIn(value) : value;
  }

  private static boolean holdsOne(Object value) {
    return value instanceof CompletionStage
        || value instanceof Future
        || Foreign.is(value, MONO)
        || Foreign.is(value, ENTITY)
        || Adapted.isOptional(value);
  }

  private static boolean holdsMany(Object value) {
    return value instanceof BaseStream || value instanceof Iterator || isPublisher(value);
  }

  private static boolean isPublisher(Object value) {
    return value instanceof Flow.Publisher || Foreign.is(value, "org.reactivestreams.Publisher");
  }

  private @Nullable Object body(Object entity) {
    Object body = Foreign.call(entity, "getBody");
    if (Foreign.is(entity, "org.springframework.http.ResponseEntity")) {
      Object status = Foreign.get(entity, "getStatusCode");
      if (Foreign.<Boolean>get(status, "isError")) {
        String reason =
            reason(body).map(text -> ": " + Texts.shorten(text, LONGEST_REASON)).orElse("");
        throw new IllegalStateException("HTTP status " + status + reason);
      }
    }
    return body;
  }

  /**
   * An error's message. The rest of its body stays out, since nothing has checked it for secrets.
   */
  private Optional<String> reason(@Nullable Object body) {
    if (body == null || body instanceof CharSequence) {
      return Optional.ofNullable(body).map(Object::toString);
    } else if (body instanceof Throwable) {
      return Optional.empty(); // It may be a library's, whose message may hold anything.
    }
    return Stream.of("message", "detail", "error", "title")
        .filter(name -> !exchange.hides(body.getClass(), name))
        .map(name -> body instanceof Map<?, ?> map ? map.get(name) : Foreign.property(body, name))
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .findFirst();
  }
}
