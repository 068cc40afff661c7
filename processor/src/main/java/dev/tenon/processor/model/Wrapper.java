package dev.tenon.processor.model;

/** Something that a method returns its result in. */
public enum Wrapper {
  /** A {@code CompletionStage} that the method itself returns. */
  STAGE("await"),
  /** Any other holder of one value, such as a {@code Mono} or a {@code ResponseEntity}. */
  ONE("valueIn"),
  /** A stream, an iterator or a publisher. The result is a list. */
  MANY("itemsIn"),
  /** The result is declared as {@code Object}, so only its class can tell. */
  ANY("unwrap");

  private final String opener;

  Wrapper(String opener) {
    this.opener = opener;
  }

  /** The method of the runtime's {@code Call} that gives what is inside. */
  public String opener() {
    return opener;
  }
}
