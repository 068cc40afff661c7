package dev.tenon.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what is slow to work out. Keys may keep coming, so it starts anew when it is full. */
public final class Cache<K, V> {
  private static final int MOST_KEPT = 256;

  private final Map<K, V> known = new ConcurrentHashMap<>();

  public V get(K key, Function<K, V> workOut) {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
    return known.computeIfAbsent(key, workOut);
  }

  public void put(K key, V value) {
    known.put(key, value);
  }
}
