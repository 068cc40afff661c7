package dev.tenon.processor.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The annotations on a declaration or a type. Of two with one name, the first counts. */
record Marks(List<Mark> all) {
  static final Marks NONE = new Marks(List.of());
  static final Marks MAY_BE_NULL = bare("org.jspecify.annotations.Nullable");
  static final Marks NEVER_NULL = bare("org.jspecify.annotations.NonNull");
  static final String TENON = "dev.tenon.annotations.";

  private static final Set<String> NULLABLE = Set.of("Nullable", "CheckForNull");
  private static final Set<String> NON_NULL =
      Set.of("NonNull", "Nonnull", "NotNull", "NotBlank", "NotEmpty");

  static Marks of(List<? extends AnnotationMirror> mirrors) {
    List<Mark> marks = new ArrayList<>();
    collect(mirrors, marks);
    return new Marks(marks);
  }

  /** One annotation with no members. */
  static Marks bare(String name) {
    return new Marks(List.of(new Mark(name, Map.of())));
  }

  static Marks on(Element element) {
    return of(element.getAnnotationMirrors());
  }

  /** Whether the element has one of Tenon's annotations. This reads no values, so it is cheap. */
  static boolean isOn(Element element, String tenonAnnotation) {
    return isOn(element.getAnnotationMirrors(), TENON + tenonAnnotation);
  }

  static boolean isOn(List<? extends AnnotationMirror> mirrors, String qualifiedName) {
    return mirrors.stream().anyMatch(mirror -> nameOf(mirror).equals(qualifiedName));
  }

  static String nameOf(AnnotationMirror mirror) {
    return ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  Marks and(Marks others) {
    return others.all.isEmpty()
        ? this
        : new Marks(Stream.concat(all.stream(), others.all.stream()).distinct().toList());
  }

  Marks only(Predicate<Mark> keep) {
    return new Marks(all.stream().filter(keep).toList());
  }

  Optional<Mark> named(String qualifiedName) {
    return all.stream().filter(mark -> mark.name().equals(qualifiedName)).findFirst();
  }

  Optional<Mark> tenon(String simpleName) {
    return named(TENON + simpleName);
  }

  Optional<Mark> jackson(String simpleName) {
    return everyJackson(simpleName).findFirst();
  }

  Stream<Mark> everyJackson(String simpleName) {
    return all.stream().filter(mark -> mark.isJackson() && mark.simpleName().equals(simpleName));
  }

  /** Whether a Jackson annotation is there, and not turned off by its value. */
  boolean isSet(String jacksonName) {
    return jackson(jacksonName).filter(mark -> mark.flag("value", true)).isPresent();
  }

  /** The first value of that member that is not empty, among annotations of these simple names. */
  Optional<String> text(String member, String... simpleNames) {
    return Arrays.stream(simpleNames)
        .flatMap(name -> all.stream().filter(mark -> mark.simpleName().equals(name)))
        .filter(mark -> mark.isJackson() || mark.name().startsWith(TENON))
        .map(mark -> mark.text(member, ""))
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  boolean saysNullable() {
    return all.stream().anyMatch(mark -> NULLABLE.contains(mark.simpleName()));
  }

  boolean saysNonNull() {
    return all.stream().anyMatch(Marks::excludesNull);
  }

  private static boolean excludesNull(Mark mark) {
    return NON_NULL.contains(mark.simpleName()) && mark.appliesByDefault();
  }

  private static void collect(List<? extends AnnotationMirror> mirrors, List<Mark> marks) {
    List<AnnotationMirror> bundled = new ArrayList<>();
    for (AnnotationMirror mirror : mirrors) {
      Mark mark = Mark.of(mirror);
      if (!marks.contains(mark)) {
        marks.add(mark);
        var meta = mirror.getAnnotationType().asElement().getAnnotationMirrors();
        if (isOn(meta, "com.fasterxml.jackson.annotation.JacksonAnnotationsInside")) {
          bundled.addAll(meta);
        }
      }
    }
    if (!bundled.isEmpty()) {
      collect(bundled, marks); // After the declaration's own, which count first.
    }
  }
}
