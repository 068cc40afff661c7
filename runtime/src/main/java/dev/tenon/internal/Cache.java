package dev.tenon.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Remembers what is slow to work out. Keys may keep coming, so it starts anew when it is full. */
public final class Cache<K, V> {
  private static final int MOST_KEPT = 256;

  private final Map<K, V> known = new ConcurrentHashMap<>();

  public V get(K key, Supplier<V> workOut) {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
    V value = known.get(key);
    return value != null ? value : known.computeIfAbsent(key, unused -> workOut.get());
  }

  public void put(K key, V value) {
    known.put(key, value);
  }
}
