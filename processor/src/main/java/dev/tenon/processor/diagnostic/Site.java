package dev.tenon.processor.diagnostic;

import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/**
 * Where something was found.
 *
 * @param elements those on the way here that are being compiled; a diagnostic points at the last
 * @param steps the way from a tool to here, in words
 */
public record Site(List<Element> elements, List<String> steps) {
  /** The site of a class or a method. */
  public static Site of(Element element) {
    return new Site(List.of(element), List.of());
  }

  /** The same way, pointing at another element. */
  public Site at(Element element) {
    return new Site(Stream.concat(elements.stream(), Stream.of(element)).toList(), steps);
  }

  /** One step further. */
  public Site then(String step) {
    return new Site(elements, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  /** The element that a diagnostic points at. */
  public Element element() {
    return elements.get(elements.size() - 1);
  }
}
