package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.ObjectIdGenerator;

/** Numbers objects in the one sequence that generated code uses too. */
final class SharedSequence extends ObjectIdGenerator<Integer> {
  private static final long serialVersionUID = 1;

  private final Class<?> scope;

  SharedSequence() {
    this(Object.class);
  }

  private SharedSequence(Class<?> scope) {
    this.scope = scope;
  }

  @Override
  public Integer generateId(Object value) {
    return Databind.current().beans().numberOf(value, scope.getName());
  }

  @Override
  public Class<?> getScope() {
    return scope;
  }

  @Override
  public boolean canUseFor(ObjectIdGenerator<?> other) {
    return other instanceof SharedSequence && other.getScope() == scope;
  }

  @Override
  public ObjectIdGenerator<Integer> forScope(Class<?> other) {
    return new SharedSequence(other);
  }

  @Override
  public ObjectIdGenerator<Integer> newForSerialization(Object context) {
    return this;
  }

  @Override
  public IdKey key(Object id) {
    return new IdKey(getClass(), scope, id);
  }
}
