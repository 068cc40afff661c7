package dev.tenon.processor.source;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What JPA's annotations say that saving an entity does to its relations. */
public final class Jpa {
  private Jpa() {}

  /** The first of JPA's annotations, old or new, that has one of these names. */
  public static Optional<Mark> find(Marks marks, String... simpleNames) {
    return marks.all().stream()
        .filter(mark -> mark.name().matches("(jakarta|javax)\\.persistence\\..*"))
        .filter(mark -> List.of(simpleNames).contains(mark.simpleName()))
        .findFirst();
  }

  /** The property of the other side, if that side holds the key. */
  public static Optional<String> mappedBy(Marks marks) {
    return find(marks, "OneToMany", "OneToOne")
        .map(mark -> mark.text("mappedBy", ""))
        .filter(name -> !name.isEmpty());
  }

  /** Whether only the other entity's id is saved. A cascade would save its empty columns too. */
  public static boolean isForeignKey(Marks marks) {
    return marks.named("org.hibernate.annotations.Cascade").isEmpty()
        && find(marks, "ManyToOne", "OneToOne", "ManyToMany", "OneToMany")
            .filter(mark -> !mark.has("mappedBy"))
            .filter(
                mark ->
                    Collections.disjoint(mark.texts("cascade"), Set.of("ALL", "MERGE", "PERSIST")))
            .isPresent();
  }

  /** Whether saving an entity leaves the stored entities in this relation as they are. */
  public static boolean isSavedApart(Marks marks) {
    return marks.all().stream()
            .anyMatch(mark -> mark.simpleName().matches("DBRef|DocumentReference"))
        || (marks.named("org.hibernate.annotations.Cascade").isEmpty()
            && find(marks, "ManyToOne", "OneToOne", "OneToMany", "ManyToMany")
                .filter(mark -> Collections.disjoint(mark.texts("cascade"), Set.of("ALL", "MERGE")))
                .isPresent());
  }

  /** Whether saving a stored entity writes this column or relation. */
  public static boolean isUpdated(Marks marks) {
    return find(marks, "Column", "JoinColumn").stream()
            .allMatch(mark -> mark.flag("updatable", true))
        && find(marks, "OneToOne", "OneToMany", "ManyToMany").stream()
            .allMatch(mark -> !mark.has("mappedBy") || mark.flag("orphanRemoval", false));
  }

  /** Whether saving the collection without an item deletes a row. */
  public static boolean ownsRows(Marks marks) {
    return toMany(marks)
        .filter(mark -> !mark.has("mappedBy") || mark.flag("orphanRemoval", false))
        .isPresent();
  }

  /** Whether a result may lack the collection, and saving without it does no harm. */
  public static boolean isUnloadedInverse(Marks marks) {
    return !ownsRows(marks)
        && toMany(marks).filter(mark -> !mark.text("fetch", "").equals("EAGER")).isPresent();
  }

  private static Optional<Mark> toMany(Marks marks) {
    return find(marks, "OneToMany", "ManyToMany", "ElementCollection");
  }
}
