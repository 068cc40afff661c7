package dev.tenon.processor.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The subclasses that are being compiled. No compiler lists those on the class path. */
final class Subclasses {
  private final Elements elements;
  private final Types types;
  private final Set<String> sources;
  private final Map<Element, List<TypeElement>> byBase = new HashMap<>();
  private boolean isIndexed;

  Subclasses(Elements elements, Types types, Set<String> sources) {
    this.elements = elements;
    this.types = types;
    this.sources = sources;
  }

  List<TypeElement> of(TypeElement base) {
    if (!isIndexed) {
      sources.stream().map(elements::getTypeElement).filter(Objects::nonNull).forEach(this::index);
      isIndexed = true;
    }
    return byBase.getOrDefault(base, List.of());
  }

  private void index(TypeElement type) {
    TypeElement above = type;
    while (above.getSuperclass().getKind() == TypeKind.DECLARED) {
      above = (TypeElement) types.asElement(above.getSuperclass());
      byBase.computeIfAbsent(above, first -> new ArrayList<>()).add(type);
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::index);
  }
}
