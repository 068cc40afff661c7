package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tenon.internal.Foreign;
import java.util.Optional;

/** Guava's {@code Range}, as Jackson's module for Guava writes it. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record Bounds<C>(
    Optional<C> lowerEndpoint,
    Optional<Type> lowerBoundType,
    Optional<C> upperEndpoint,
    Optional<Type> upperBoundType) {

  /** Whether a range holds its endpoint. */
  public enum Type {
    /** It does not. */
    OPEN,
    /** It does. */
    CLOSED
  }

  /** Refuses half a bound. */
  public Bounds {
    Conversions.require(
        lowerEndpoint.isPresent() == lowerBoundType.isPresent()
            && upperEndpoint.isPresent() == upperBoundType.isPresent(),
        "expected each endpoint together with its bound type");
  }

  /** The range. The class is Guava's {@code Range}. */
  public Object toRange(Class<?> range) {
    Object all = Foreign.get(range, "all");
    Object from = half(all, "downTo", lowerEndpoint, lowerBoundType);
    Object to = half(all, "upTo", upperEndpoint, upperBoundType);
    return Conversions.expecting(
        "a lower endpoint below the upper", () -> Foreign.get(from, "intersection", to));
  }

  static Bounds<Object> of(Object range) {
    Optional<Object> lower = Optional.of(range).filter(one -> Foreign.get(one, "hasLowerBound"));
    Optional<Object> upper = Optional.of(range).filter(one -> Foreign.get(one, "hasUpperBound"));
    return new Bounds<>(
        lower.map(one -> Foreign.get(one, "lowerEndpoint")),
        lower.map(one -> Type.valueOf(Foreign.get(one, "lowerBoundType").toString())),
        upper.map(one -> Foreign.get(one, "upperEndpoint")),
        upper.map(one -> Type.valueOf(Foreign.get(one, "upperBoundType").toString())));
  }

  private Object half(Object all, String factory, Optional<C> endpoint, Optional<Type> type) {
    if (endpoint.isEmpty() || type.isEmpty()) {
      return all;
    }
    Class<?> types = Foreign.classBeside(all, "com.google.common.collect.BoundType");
    return Foreign.get(
        all, factory, endpoint.get(), Foreign.<Object>get(types, "valueOf", type.get().name()));
  }
}
