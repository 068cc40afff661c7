package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The beans of one {@link Output}. Unlike a record, a bean may be a proxy or of a subclass, hold
 * itself, or have relations that are not loaded. Generated code and databind both come through
 * here, so a path may pass from one to the other.
 */
public final class Beans {
  /**
   * A many-to-many graph has countless paths. Past this many cuts, its members are not repeated.
   */
  private static final int MOST_CUTS = 1000;

  private final Output out;
  private @Nullable OpenBean open;
  private int cuts;
  private int cutsBeforeOutermost;
  private @Nullable Set<Object> inCycles;
  private @Nullable ObjectIds objectIds;

  /** Whether a value that only its class showed was left out, since it is hidden or a secret. */
  boolean hasWithheld;

  /** Writes one property. It runs the application's getters, which may throw anything. */
  @FunctionalInterface
  public interface Part {
    /** Writes the name and the value. */
    void write() throws Throwable;
  }

  /** What {@code @JsonIdentityInfo} needs. */
  private static final class ObjectIds {
    final IdentityHashMap<Object, Object> written = new IdentityHashMap<>();
    final IdentityHashMap<Object, Object> generated = new IdentityHashMap<>();
    final Map<String, Integer> lastByScope = new HashMap<>();
  }

  Beans(Output out) {
    this.out = out;
  }

  /** The entity behind a proxy, which is loaded if need be, or else the value itself. */
  @SuppressWarnings("unchecked") // A proxy is of its entity's class, or of a superclass.
  public <T> @Nullable T real(@Nullable T value, Class<?> declared) {
    return value == null || value.getClass() == declared ? value : (T) Proxies.entityBehind(value);
  }

  /**
   * Deals with a relation to an entity that is not loaded, or that came as an id, and gives false
   * for any other value. An entity that no bean holds is what the tool was asked for, so that is no
   * relation.
   *
   * @param showsKey whether its primary key may stand for it. If not, it is left out.
   */
  public boolean wroteUnloaded(@Nullable Object value, boolean showsKey) {
    Object givenId = value == null || open == null ? null : out.idOfReference(value);
    if (value == null || (givenId == null && !isUnloadedRelation(value))) {
      return false;
    } else if (showsKey) {
      out.untagged().write(givenId == null ? Proxies.keyOf(value) : givenId);
      return true;
    }
    return dropProperty();
  }

  /** Whether a bean is not to be written again, since it holds the place where it would stand. */
  public boolean isCut(@Nullable Object value, boolean hasId) {
    boolean isCut =
        value != null
            && open != null
            && (open.isOnPath(value)
                || (hasId
                    && cuts - cutsBeforeOutermost > MOST_CUTS
                    && inCycles != null
                    && inCycles.contains(value)));
    cuts += isCut ? 1 : 0;
    return isCut;
  }

  /** Leaves out a bean that has no id. In a list or a record, an empty object keeps its place. */
  public void leaveOut() {
    if (requireNonNull(open).declared.isRecord() || !dropProperty()) {
      out.beginObject(this);
      out.endObject();
    }
  }

  /** Whether an object with a {@code @JsonIdentityInfo} has been written. From now on it has. */
  public boolean isRepeated(Object value, Object id) {
    return objectIds().written.putIfAbsent(value, id) != null;
  }

  /** An object's number among those of its scope. */
  public int numberOf(Object value, String scope) {
    ObjectIds ids = objectIds();
    return (Integer)
        ids.generated.computeIfAbsent(
            value, unused -> ids.lastByScope.merge(scope, 1, Integer::sum));
  }

  /** An object's random id. */
  public Object uuidOf(Object value) {
    return objectIds().generated.computeIfAbsent(value, unused -> UUID.randomUUID());
  }

  /** Opens a bean, and gives false if it is null or has a serializer, and so has been written. */
  public boolean begin(@Nullable Object value, Class<?> declared) {
    return begin(value, declared, /* isEntity= */ false);
  }

  /** As {@link #begin}, for a class whose relations may be lazy. */
  public boolean beginEntity(@Nullable Object value, Class<?> declared) {
    return begin(value, declared, /* isEntity= */ true);
  }

  /** Whether to write a property of the declared class. The real class may say otherwise. */
  public boolean shows(String name, String javaName) {
    OpenBean bean = requireNonNull(open);
    if (bean.isOfSubclass()
        && (HiddenProperties.hides(bean.real, bean.declared, name, javaName)
            || Subclass.of(bean).rewrites(bean.value, javaName)
            || out.secrecy().hides(bean.real, name, javaName))) {
      return false;
    }
    bean.uses(name);
    return startsProperty(javaName);
  }

  /** As {@link #shows}, and writes it too, unless its getter needs a session that is closed. */
  public void property(String name, String javaName, Part part) throws Throwable {
    if (shows(name, javaName)) {
      unlessOutOfSession(part);
    }
  }

  /** Closes a bean, after what its subclass adds but for the properties that are named. */
  public void end(String... ignored) {
    end(ignored, /* areWanted= */ false);
  }

  /** Closes a bean, after those of its subclass's properties that are named. */
  public void endWithOnly(String... included) {
    end(included, /* areWanted= */ true);
  }

  @Nullable OpenBean innermost() {
    return open;
  }

  void enter(Object value, Class<?> declared, boolean mayBeEntity) {
    open = new OpenBean(open, value, declared, mayBeEntity, cuts);
  }

  void leave() {
    OpenBean bean = requireNonNull(open);
    open = bean.parent;
    // Each outermost entity must be readable alone, so none refers to what another holds.
    if (open == null || (cuts > bean.cutsBefore && bean.isOutermostEntity())) {
      cutsBeforeOutermost = cuts;
      inCycles = null;
    } else if (cuts > bean.cutsBefore) {
      inCycles = inCycles == null ? Collections.newSetFromMap(new IdentityHashMap<>()) : inCycles;
      inCycles.add(bean.value);
    }
  }

  /** Notes where a property of the innermost bean starts, and gives false if it is not loaded. */
  boolean startsProperty(String javaName) {
    OpenBean bean = requireNonNull(open);
    bean.property = out.mark();
    return bean.isLoaded(javaName);
  }

  void unlessOutOfSession(Part part) throws Throwable {
    OpenBean bean = requireNonNull(open);
    try {
      part.write();
    } catch (Exception thrown) {
      if (!Proxies.isOutOfSession(thrown)) {
        throw thrown;
      }
      open = bean;
      out.rewind(requireNonNull(bean.property));
    }
  }

  /** Takes back the name of the property whose value is due, if it is a bean's. */
  boolean dropProperty() {
    Output.Mark start = open == null ? null : open.property;
    if (start == null || start.depth() != out.depth()) {
      return false;
    }
    out.rewind(start);
    return true;
  }

  boolean isUnloadedRelation(Object value) {
    return open != null && (open.holdsUnloaded(value) || Proxies.isUnloadedEntity(value));
  }

  /** Leaves out a collection that is a bean's property and is not loaded. */
  boolean dropsUnloaded(Object collection) {
    return open != null
        && (collection instanceof Collection || collection instanceof Map)
        && collection.getClass().getClassLoader() != null
        && Proxies.isUnloadedCollection(collection)
        && dropProperty();
  }

  /** The id under which generated code has written an object with a {@code @JsonIdentityInfo}. */
  @Nullable Object writtenId(Object value) {
    return objectIds == null ? null : objectIds.written.get(value);
  }

  private boolean begin(@Nullable Object value, Class<?> declared, boolean isEntity) {
    if (value == null) {
      out.write(null);
      return false;
    }
    enter(value, declared, isEntity);
    OpenBean bean = requireNonNull(open);
    if (bean.isOfSubclass() && Subclass.of(bean).hasOwnSerializer()) {
      leave();
      out.untagged().databind().writeAsObject(value);
      return false;
    }
    String tag = out.tagProperty();
    if (tag != null) {
      bean.uses(tag);
    }
    return out.beginObject(value);
  }

  private void end(String[] names, boolean areWanted) {
    OpenBean bean = requireNonNull(open);
    if (bean.isOfSubclass() && Subclass.of(bean).addsAny()) {
      out.databind().writeAdded(bean, name -> List.of(names).contains(name) == areWanted);
    }
    out.endObject();
    leave();
  }

  private ObjectIds objectIds() {
    objectIds = objectIds == null ? new ObjectIds() : objectIds;
    return objectIds;
  }
}
