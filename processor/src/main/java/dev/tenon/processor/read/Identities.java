package dev.tenon.processor.read;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what tells the objects of a class apart, so that an id may stand for one. */
final class Identities {
  private Identities() {}

  /** The property that Jackson is told of, else the one marked as the id, else one named so. */
  static Optional<Candidate> idOf(JavaType type, Members members, Marks classMarks) {
    Optional<String> declared =
        classMarks.jackson("JsonIdentityInfo").map(info -> info.text("property", "@id"));
    String ownId = type.declaration().getSimpleName() + "Id";
    Stream<Predicate<Candidate>> tests =
        declared.isPresent()
            ? Stream.of(
                one -> ParamMarks.name(one.marks()).orElse(one.javaName).equals(declared.get()))
            : Stream.of(
                one -> one.marks().all().stream().anyMatch(mark -> mark.simpleName().equals("Id")),
                one -> one.javaName.equals("id"),
                one -> one.javaName.equalsIgnoreCase(ownId));
    return tests.flatMap(test -> members.all().stream().filter(test)).findFirst();
  }
}
