package dev.tenon.processor.kotlin;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The Kotlin classes that one round has met. */
public final class KotlinClasses {
  private static final String METADATA = StandardLibrary.name("Metadata");

  final Elements elements;
  final Types types;

  private final Map<TypeElement, Optional<KotlinClass>> found = new HashMap<>();

  /** Starts a round. */
  public KotlinClasses(Elements elements, Types types) {
    this.elements = elements;
    this.types = types;
  }

  /** What Kotlin says of a class, if Kotlin compiled it. */
  public Optional<KotlinClass> of(TypeElement type) {
    return found.computeIfAbsent(
        type, unused -> metadata(type).map(mirror -> new KotlinClass(type, mirror, this)));
  }

  /** An element's doc comment as Javadoc, whichever language it was written in. */
  public Optional<String> docComment(Element element) {
    Element owner = element instanceof TypeElement ? element : element.getEnclosingElement();
    return Declaration.real(element)
        .map(elements::getDocComment)
        .map(
            text ->
                owner instanceof TypeElement type && metadata(type).isPresent()
                    ? KDoc.toJavadoc(text)
                    : text);
  }

  /** Whether the compiler is known to copy annotations into the metadata, as 2.4 does. */
  boolean metadataHasAnnotations() {
    return found.values().stream()
        .flatMap(Optional::stream)
        .anyMatch(KotlinClass::listsAnnotations);
  }

  private static Optional<? extends AnnotationMirror> metadata(TypeElement type) {
    return type.getAnnotationMirrors().stream()
        .filter(mirror -> mirror.getAnnotationType().toString().equals(METADATA))
        .findFirst();
  }
}
