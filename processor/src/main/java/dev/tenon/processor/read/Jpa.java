package dev.tenon.processor.read;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What JPA's annotations say that saving an entity does to its relations. */
final class Jpa {
  private Jpa() {}

  static Optional<Mark> find(Marks marks, String... simpleNames) {
    return marks.all().stream()
        .filter(mark -> mark.name().matches("(jakarta|javax)\\.persistence\\..*"))
        .filter(mark -> List.of(simpleNames).contains(mark.simpleName()))
        .findFirst();
  }

  /** The property of the other side, if that side holds the key. */
  static Optional<String> mappedBy(Marks marks) {
    return find(marks, "OneToMany", "OneToOne")
        .map(mark -> mark.text("mappedBy", ""))
        .filter(name -> !name.isEmpty());
  }

  /** Whether only the other entity's id is saved. A cascade would save its empty columns too. */
  static boolean isForeignKey(Marks marks) {
    return marks.named("org.hibernate.annotations.Cascade").isEmpty()
        && find(marks, "ManyToOne", "OneToOne")
            .filter(mark -> !mark.has("mappedBy"))
            .filter(
                mark ->
                    Collections.disjoint(mark.texts("cascade"), Set.of("ALL", "MERGE", "PERSIST")))
            .isPresent();
  }

  /** Whether saving the collection without an item deletes a row. */
  static boolean ownsRows(Marks marks) {
    return toMany(marks)
        .filter(mark -> !mark.has("mappedBy") || mark.flag("orphanRemoval", false))
        .isPresent();
  }

  /** Whether a result may lack the collection, and saving without it does no harm. */
  static boolean isUnloadedInverse(Marks marks) {
    return !ownsRows(marks)
        && toMany(marks).filter(mark -> !mark.text("fetch", "").equals("EAGER")).isPresent();
  }

  private static Optional<Mark> toMany(Marks marks) {
    return find(marks, "OneToMany", "ManyToMany", "ElementCollection");
  }
}
