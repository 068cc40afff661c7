package dev.tenon.model;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a provider needs back unchanged on later turns, such as signatures and reasoning items. */
public final class ProviderData {
  private final String format;
  private final String json;

  private ProviderData(String format, String json) {
    this.format = requireNonNull(format);
    this.json = requireNonNull(json);
  }

  /** Data for the wire format of this name. */
  public static ProviderData of(String format, String json) {
    return new ProviderData(format, json);
  }

  /** Names the wire format that wrote it. Any other ignores it. */
  public String format() {
    return format;
  }

  /** The data, in a form that only that format knows. */
  public String json() {
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProviderData that
        && format.equals(that.format)
        && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return Objects.hash(format, json);
  }

  @Override
  public String toString() {
    return format + " " + json;
  }
}
