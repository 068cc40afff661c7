package dev.tenon.tool.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** The items of a source that may have no end, up to a limit. */
public final class Items {
  /** The most that a stream, an iterator or a publisher may give. */
  public static final int MOST = 100_000;

  private final List<@Nullable Object> items = new ArrayList<>();

  /** Starts with none. */
  public Items() {}

  /**
   * All that a stream or an iterator gives. One that can be closed is, however this ends.
   *
   * @throws Output.Unwritable if it gives too much
   * @throws CancellationException if the thread is interrupted, as a timeout does
   */
  @SuppressWarnings("try") // The resource is only closed.
  public static List<@Nullable Object> of(Object source) {
    Items items = new Items();
    try (AutoCloseable closed = source instanceof AutoCloseable open ? open : () -> {}) {
      if (source instanceof BaseStream<?, ?> stream) {
        // Its iterator would buffer all of an inner stream of flatMap.
        stream.sequential().spliterator().forEachRemaining(items::add);
      } else {
        ((Iterator<?>) source).forEachRemaining(items::add);
      }
    } catch (RuntimeException unchecked) {
      throw unchecked;
    } catch (Exception inClosing) {
      throw new IllegalStateException(inClosing);
    }
    return items.list();
  }

  /** Takes one more, and throws as {@link #of} does. */
  public void add(@Nullable Object item) {
    if (items.size() == MOST) {
      throw new Output.Unwritable("it has more than 100,000 items.");
    } else if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("it was interrupted.");
    }
    items.add(item);
  }

  /** Those that were taken. */
  public List<@Nullable Object> list() {
    return Collections.unmodifiableList(items);
  }
}
