package dev.tenon.processor.source;

import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Knows Lombok's work by the traces that it leaves. */
public final class Lombok {
  private Lombok() {}

  static boolean isUsedIn(TypeElement type) {
    return Stream.concat(Stream.of(type), type.getEnclosedElements().stream())
        .flatMap(element -> element.getAnnotationMirrors().stream())
        .anyMatch(mirror -> Marks.nameOf(mirror).startsWith("lombok."));
  }

  /** Before 1.18.34, Lombok marked what it wrote only by silencing its warnings. */
  public static boolean wrote(ExecutableElement member) {
    Marks marks = Marks.on(member);
    return marks.named("lombok.Generated").isPresent()
        || (marks
                .named("java.lang.SuppressWarnings")
                .filter(mark -> mark.texts("value").contains("all"))
                .isPresent()
            && member.getEnclosingElement() instanceof TypeElement owner
            && isUsedIn(owner));
  }
}
