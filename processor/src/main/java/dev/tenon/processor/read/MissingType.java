package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Site;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that the class needs does not exist yet. Another processor may still write it. */
public final class MissingType extends RuntimeException {
  private static final long serialVersionUID = 1;

  private transient @Nullable Site site;

  MissingType(String name) {
    super(name, null, false, false);
  }

  /** The nearest known place to where it was met. */
  public Optional<Site> site() {
    return Optional.ofNullable(site);
  }

  /** This, placed here unless a nearer place is known. */
  MissingType at(Site here) {
    site = site == null ? here : site;
    return this;
  }
}
