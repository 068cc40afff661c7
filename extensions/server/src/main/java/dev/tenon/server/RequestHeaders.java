package dev.tenon.server;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The headers of one request. */
public final class RequestHeaders {
  private final Function<String, @Nullable String> lookup;

  RequestHeaders(Function<String, @Nullable String> lookup) {
    this.lookup = lookup;
  }

  /** The first value of a header, whatever the case of its name. */
  public Optional<String> first(String name) {
    return Optional.ofNullable(lookup.apply(name));
  }
}
