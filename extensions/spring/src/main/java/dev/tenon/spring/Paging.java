package dev.tenon.spring;

import dev.tenon.annotations.Param;
import dev.tenon.annotations.ToolAdapter;
import java.util.List;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Slice;

/**
 * Adapters for Spring Data's pages: {@code @Tool(adapters = Paging.class)}.
 *
 * <p>A model cannot name a property to sort by, since the order of rows would tell it about columns
 * that the result leaves out. To offer orders, take an enum and a {@link PageRequest}, and call
 * {@code withSort}.
 */
public final class Paging {
  private static final int LARGEST_SIZE = 100;
  private static final int LAST_PAGE = 10_000;

  private Paging() {}

  /** The page that a model asks for. */
  public record Request(
      @Param(value = "The page's number, from 0", defaultValue = "0") int number,
      @Param(value = "Items on a page, 1 to " + LARGEST_SIZE, defaultValue = "20") int size) {

    /** Refuses a page that is too large or too far. */
    public Request {
      if (size < 1 || size > LARGEST_SIZE) {
        throw new IllegalArgumentException(
            "size must be from 1 to " + LARGEST_SIZE + ", but is " + size);
      }
      if (number < 0 || number > LAST_PAGE) {
        throw new IllegalArgumentException(
            "number must be from 0 to " + LAST_PAGE + ", but is " + number);
      }
    }
  }

  /** A {@link Page} as a model reads it. */
  public record Counted<T>(List<T> items, int number, boolean hasNext, long totalItems) {}

  /** A {@link Slice} as a model reads it. */
  public record Uncounted<T>(List<T> items, int number, boolean hasNext) {}

  /** Reads a parameter of type {@link Pageable}. */
  @ToolAdapter
  public static Pageable pageable(Request request) {
    return pageRequest(request);
  }

  /** Reads a parameter of type {@link PageRequest}. */
  @ToolAdapter
  public static PageRequest pageRequest(Request request) {
    return PageRequest.of(request.number(), request.size());
  }

  /** Writes a result of type {@link Page}. */
  @ToolAdapter
  public static <T> Counted<T> counted(Page<T> page) {
    return new Counted<>(
        page.getContent(), page.getNumber(), page.hasNext(), page.getTotalElements());
  }

  /** Writes a result of type {@link Slice}. */
  @ToolAdapter
  public static <T> Uncounted<T> uncounted(Slice<T> slice) {
    return new Uncounted<>(slice.getContent(), slice.getNumber(), slice.hasNext());
  }
}
