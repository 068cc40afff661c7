package dev.tenon.internal;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Remembers what is slow to work out. Keys may keep coming, so it starts anew when it is full. */
public final class Cache<K, V> {
  private static final int MOST_KEPT = 256;

  private final Map<K, V> known = new ConcurrentHashMap<>();

  public V get(K key, Supplier<V> workOut) {
    makeRoom();
    V value = known.get(key);
    return value != null ? value : known.computeIfAbsent(key, unused -> workOut.get());
  }

  public Optional<V> find(K key) {
    return Optional.ofNullable(known.get(key));
  }

  public void put(K key, V value) {
    makeRoom();
    known.put(key, value);
  }

  private void makeRoom() {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
  }
}
