package dev.tenon.processor.model;

import java.util.List;
import java.util.Optional;

/**
 * A tool's {@code hide} and {@code show}. Each entry is a class and a property, such as {@code
 * Account.password}.
 *
 * @param hiddenByItself the entries of {@code hide} that were written for this tool alone
 * @param shownByItself those of {@code show}
 * @param hiddenByAny the entries of {@code hide} of all the tools of its class
 */
public record Secrecy(
    List<String> hide,
    List<String> show,
    List<String> hiddenByItself,
    List<String> shownByItself,
    List<String> hiddenByAny) {
  /** Of a tool that says neither. */
  public static final Secrecy NONE =
      new Secrecy(List.of(), List.of(), List.of(), List.of(), List.of());

  /**
   * The first entry that names a property.
   *
   * @param lineage the qualified names of its class and of the supertypes
   */
  public static Optional<String> find(
      List<String> entries, List<String> lineage, String name, String javaName) {
    return entries.stream()
        .filter(
            entry ->
                lineage.stream()
                    .anyMatch(
                        type ->
                            endsIn(type + "." + name, entry)
                                || endsIn(type + "." + javaName, entry)))
        .findFirst();
  }

  /** Whether the model is asked for a property that results keep from it. */
  public boolean asksForUnseen(List<String> lineage, String name, String javaName) {
    return find(show, lineage, name, javaName).isPresent()
        && find(hiddenByAny, lineage, name, javaName).isPresent();
  }

  /** Whether a qualified name may be written so. */
  public static boolean endsIn(String qualified, String written) {
    return ("." + qualified).endsWith("." + written);
  }
}
