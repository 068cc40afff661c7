package dev.tenon.tool.json;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bean that is being written, and through its parents the path to it. */
final class OpenBean {
  final @Nullable OpenBean parent;
  final Object value;
  final Class<?> declared;
  final Class<?> real;

  /** How many cycles had been cut when it was opened. */
  final int cutsBefore;

  /** Where its current property starts. */
  Output.@Nullable Mark property;

  private final @Nullable LazyRelations relations;
  private final boolean isEntity;
  private @Nullable Set<String> written;

  /**
   * Opens a bean.
   *
   * @param mayBeEntity whether its declared class calls for a look at its relations
   */
  OpenBean(
      @Nullable OpenBean parent,
      Object value,
      Class<?> declared,
      boolean mayBeEntity,
      int cutsBefore) {
    this.parent = parent;
    this.value = value;
    this.declared = declared;
    this.cutsBefore = cutsBefore;
    Class<?> behind = value.getClass() == declared ? declared : Proxies.realClass(value.getClass());
    this.real = declared.isAssignableFrom(behind) ? behind : declared;
    this.relations = mayBeEntity || isOfSubclass() ? new LazyRelations(value) : null;
    this.isEntity = relations != null && LazyRelations.isEntity(real);
  }

  boolean isOfSubclass() {
    return real != declared;
  }

  @SuppressWarnings("ReferenceEquality") // Equal objects may well hold each other.
  boolean isOnPath(Object other) {
    for (OpenBean bean = this; bean != null; bean = bean.parent) {
      if (bean.value == other) {
        return true;
      }
    }
    return false;
  }

  /** Whether a property may be read without loading more than the outermost entity offers. */
  boolean isLoaded(String javaName) {
    return relations == null
        || !(relations.leavesOut(javaName)
            || (relations.mayLoadThrough(javaName) && isInsideEntity()));
  }

  boolean holdsUnloaded(Object proxy) {
    return relations != null && relations.includes(proxy);
  }

  /** Notes a name that generated code has used, which a subclass's property cannot have too. */
  void uses(String name) {
    if (isOfSubclass()) {
      written = written == null ? new HashSet<>() : written;
      written.add(name);
    }
  }

  boolean hasUsed(String name) {
    return written != null && written.contains(name);
  }

  boolean isOutermostEntity() {
    return isEntity && !isInsideEntity();
  }

  private boolean isInsideEntity() {
    return parent != null && (parent.isEntity || parent.isInsideEntity());
  }
}
