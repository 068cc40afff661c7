package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Wrapper;
import dev.tenon.processor.shape.ShapeReader;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A tool's result, and what its method returns it in.
 *
 * @param wrappers from the outermost
 */
record Unwrapped(JavaType value, List<Wrapper> wrappers) {
  /** Each holds its first type argument. A {@code Mono} is a publisher too, so order matters. */
  private static final List<Map.Entry<String, Wrapper>> HOLDERS =
      List.of(
          Map.entry("java.util.concurrent.CompletionStage", Wrapper.ONE),
          Map.entry("java.util.concurrent.Future", Wrapper.ONE),
          Map.entry("reactor.core.publisher.Mono", Wrapper.ONE),
          Map.entry("org.springframework.http.HttpEntity", Wrapper.ONE),
          Map.entry("com.google.common.base.Optional", Wrapper.ONE),
          Map.entry("org.openapitools.jackson.nullable.JsonNullable", Wrapper.ONE),
          Map.entry("org.reactivestreams.Publisher", Wrapper.MANY),
          Map.entry("java.util.concurrent.Flow.Publisher", Wrapper.MANY),
          Map.entry("java.util.stream.BaseStream", Wrapper.MANY),
          Map.entry("java.util.Iterator", Wrapper.MANY));

  /** No person nests this many; a class that holds itself would go on for ever. */
  private static final int MOST = 8;

  /** Opens each holder that the user has no adapter for. A stage is always awaited. */
  static Unwrapped of(JavaType returned, ShapeReader output, Site site) {
    Optional<JavaType> stage =
        output.types.asSuper(returned, "java.util.concurrent.CompletionStage");
    Unwrapped result =
        stage
            .map(later -> later.arguments().get(0).with(output.handedOn(returned)))
            .map(value -> new Unwrapped(value, List.of(Wrapper.STAGE)))
            .orElse(new Unwrapped(returned, List.of()));
    while (result.wrappers.size() < MOST && !output.hasOwnAdapter(result.value, site)) {
      Optional<Unwrapped> inner = result.opened(output);
      if (inner.isEmpty()) {
        return result.settled(output);
      }
      result = inner.get();
    }
    return result;
  }

  private Optional<Unwrapped> opened(ShapeReader output) {
    for (Map.Entry<String, Wrapper> holder : HOLDERS) {
      Optional<JavaType> view = output.types.asSuper(value, holder.getKey());
      if (view.isPresent()) {
        JavaType held = view.get().arguments().get(0);
        return Optional.of(
            holder.getValue() == Wrapper.ONE
                ? inside(Wrapper.ONE, held.with(output.handedOn(value)).with(Marks.MAY_BE_NULL))
                : inside(Wrapper.MANY, like("java.util.List", List.of(held), output)));
      }
    }
    return Optional.empty();
  }

  private Unwrapped settled(ShapeReader output) {
    if (value.is("java.lang.StringBuilder") || value.is("java.lang.StringBuffer")) {
      return new Unwrapped(like("java.lang.CharSequence", List.of(), output), wrappers);
    }
    return value.is("java.lang.Object") ? inside(Wrapper.ANY, value) : this;
  }

  private Unwrapped inside(Wrapper wrapper, JavaType held) {
    List<Wrapper> all = new ArrayList<>(wrappers);
    all.add(wrapper);
    return new Unwrapped(held, all);
  }

  /** Another type, with this value's annotations. */
  private JavaType like(String name, List<JavaType> arguments, ShapeReader output) {
    return JavaType.declared(
        output.reading.program.elements.getTypeElement(name), arguments, value.marks(), false);
  }
}
