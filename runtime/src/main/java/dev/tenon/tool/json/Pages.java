package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.tenon.annotations.Param;
import dev.tenon.internal.Foreign;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Spring Data's pages in JSON. A result's properties have the names that Jackson gives them. */
public final class Pages {
  private static final int LARGEST_SIZE = 100;
  private static final int LAST_PAGE = 10_000;
  private static final String PAGE = "The page's number, from 0";
  private static final String SIZE = "Items on a page, 1 to " + LARGEST_SIZE;
  private static final String ASCENDING = ",asc";
  private static final String DESCENDING = ",desc";

  private Pages() {}

  /** A {@code Page}. */
  public record Page<T>(
      List<T> content, int number, int size, long totalElements, int totalPages, boolean last) {}

  /** A {@code Slice}. */
  public record Slice<T>(List<T> content, int number, int size, boolean last) {}

  /** A {@code Pageable} where there is nothing to sort by. */
  public record Request(
      @Param(value = PAGE, defaultValue = "0") @JsonAlias("number") int page,
      @Param(value = SIZE, defaultValue = "20") int size) {

    /** Refuses a page that is too large or too far. */
    public Request {
      Conversions.require(
          size >= 1 && size <= LARGEST_SIZE, "size must be from 1 to " + LARGEST_SIZE);
      Conversions.require(page >= 0 && page <= LAST_PAGE, "page must be from 0 to " + LAST_PAGE);
    }
  }

  /**
   * A {@code Pageable} with its orders, such as {@code name,desc}.
   *
   * @param <S> a string. It is a variable so that each tool can give it a pattern of its own.
   */
  public record SortedRequest<S>(
      @Param(value = PAGE, defaultValue = "0") @JsonAlias("number") int page,
      @Param(value = SIZE, defaultValue = "20") int size,
      @Param(value = "Orders, such as name,desc", defaultValue = "[]") List<S> sort) {

    /** The page, if a model may ask for it. */
    public Request checked() {
      return new Request(page, size);
    }
  }

  /** The orders that these texts stand for. */
  public static <O> List<O> orders(
      List<String> texts, Function<String, O> ascending, Function<String, O> descending) {
    return texts.stream()
        .map(
            text ->
                (text.endsWith(DESCENDING) ? descending : ascending).apply(text.split(",", 2)[0]))
        .toList();
  }

  static List<String> texts(Object sort) {
    List<String> texts = new ArrayList<>();
    for (Object order : (Iterable<?>) sort) {
      boolean ascends = Foreign.get(order, "isAscending");
      texts.add(Foreign.<String>get(order, "getProperty") + (ascends ? ASCENDING : DESCENDING));
    }
    return texts;
  }

  static Page<?> page(Object page) {
    Slice<?> slice = slice(page);
    long total = Foreign.get(page, "getTotalElements");
    int pages = Foreign.get(page, "getTotalPages");
    return new Page<>(slice.content(), slice.number(), slice.size(), total, pages, slice.last());
  }

  static Slice<?> slice(Object slice) {
    return new Slice<>(
        Foreign.<List<?>>get(slice, "getContent"),
        Foreign.<Integer>get(slice, "getNumber"),
        Foreign.<Integer>get(slice, "getSize"),
        Foreign.<Boolean>get(slice, "isLast"));
  }

  /** Empty for one that is unpaged. */
  static Optional<SortedRequest<String>> request(Object pageable) {
    return Foreign.<Boolean>get(pageable, "isUnpaged")
        ? Optional.empty()
        : Optional.of(
            new SortedRequest<>(
                Foreign.<Integer>get(pageable, "getPageNumber"),
                Foreign.<Integer>get(pageable, "getPageSize"),
                texts(Foreign.get(pageable, "getSort"))));
  }
}
