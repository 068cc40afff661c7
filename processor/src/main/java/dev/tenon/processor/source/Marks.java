package dev.tenon.processor.source;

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
public record Marks(List<Mark> all) {
  /** No annotations. */
  public static final Marks NONE = new Marks(List.of());

  /** Stands for any annotation that allows null. */
  public static final Marks MAY_BE_NULL = bare("org.jspecify.annotations.Nullable");

  /** Stands for any annotation that promises a value. */
  public static final Marks NEVER_NULL = bare("org.jspecify.annotations.NonNull");

  /** How the names of Tenon's annotations start. */
  public static final String TENON = "dev.tenon.annotations.";

  private static final Set<String> NULLABLE = Set.of("Nullable", "CheckForNull");
  private static final Set<String> NON_NULL =
      Set.of("NonNull", "Nonnull", "NotNull", "NotBlank", "NotEmpty");

  static Marks of(List<? extends AnnotationMirror> mirrors) {
    List<Mark> marks = new ArrayList<>();
    collect(mirrors, marks);
    return new Marks(marks);
  }

  /** One annotation with no members. */
  public static Marks bare(String name) {
    return new Marks(List.of(new Mark(name, Map.of())));
  }

  /** An element's annotations, with those that they bundle. */
  public static Marks on(Element element) {
    return of(element.getAnnotationMirrors());
  }

  /** Whether the element has one of Tenon's annotations. This reads no values, so it is cheap. */
  public static boolean isOn(Element element, String tenonAnnotation) {
    return isOn(element.getAnnotationMirrors(), TENON + tenonAnnotation);
  }

  /** Whether one of the mirrors has that name. */
  public static boolean isOn(List<? extends AnnotationMirror> mirrors, String qualifiedName) {
    return mirrors.stream().anyMatch(mirror -> nameOf(mirror).equals(qualifiedName));
  }

  /** An annotation's qualified name. */
  public static String nameOf(AnnotationMirror mirror) {
    return ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  /** These, and after them the others. */
  public Marks and(Marks others) {
    return others.all.isEmpty()
        ? this
        : new Marks(Stream.concat(all.stream(), others.all.stream()).distinct().toList());
  }

  /** Those that pass a test. */
  public Marks only(Predicate<Mark> keep) {
    return new Marks(all.stream().filter(keep).toList());
  }

  /** The annotation of this name. */
  public Optional<Mark> named(String qualifiedName) {
    return all.stream().filter(mark -> mark.name().equals(qualifiedName)).findFirst();
  }

  /** Tenon's annotation of this name. */
  public Optional<Mark> tenon(String simpleName) {
    return named(TENON + simpleName);
  }

  /** Jackson's annotation of this name. */
  public Optional<Mark> jackson(String simpleName) {
    return everyJackson(simpleName).findFirst();
  }

  /** All of Jackson's with this name, for those that add up. */
  public Stream<Mark> everyJackson(String simpleName) {
    return all.stream().filter(mark -> mark.isJackson() && mark.simpleName().equals(simpleName));
  }

  /** Whether a Jackson annotation is there, and not turned off by its value. */
  public boolean isSet(String jacksonName) {
    return jackson(jacksonName).filter(mark -> mark.flag("value", true)).isPresent();
  }

  /** The first value of that member that is not empty, among annotations of these simple names. */
  public Optional<String> text(String member, String... simpleNames) {
    return Arrays.stream(simpleNames)
        .flatMap(name -> all.stream().filter(mark -> mark.simpleName().equals(name)))
        .filter(mark -> mark.isJackson() || mark.name().startsWith(TENON))
        .map(mark -> mark.text(member, ""))
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  /** Whether any library's annotation allows null. */
  public boolean saysNullable() {
    return all.stream().anyMatch(mark -> NULLABLE.contains(mark.simpleName()));
  }

  /** Whether any library's annotation forbids null. */
  public boolean saysNonNull() {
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
