package dev.tenon.processor.source;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import org.jspecify.annotations.Nullable;

/** Something that the class needs does not exist yet. Another processor may still write it. */
public final class MissingType extends RuntimeException {
  private static final long serialVersionUID = 1;

  private transient @Nullable Site site;

  /** The name is what a diagnostic calls the thing. */
  public MissingType(String name) {
    super(name, null, false, false);
  }

  /** Reports this at the nearest place that is known to where it was met. */
  public void addTo(Report report, Site fallback) {
    String name = String.valueOf(getMessage());
    // javac calls a type that it could not even name "<any>".
    report.add(
        Problem.UNRESOLVED_TYPE,
        site == null ? fallback : site,
        name.startsWith("<") ? "A type here" : name);
  }

  /** This, placed here unless a nearer place is known. */
  public MissingType at(Site here) {
    site = site == null ? here : site;
    return this;
  }
}
