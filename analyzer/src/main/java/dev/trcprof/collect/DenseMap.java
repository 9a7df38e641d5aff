package dev.trcprof.collect;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a {@link BoundedTable}, in the order of their arrival. Each statement has several
 * tables, and by its next execution they have left the processor's cache. So they are two arrays,
 * which a lookup reads at once, where a {@code LinkedHashMap} is a chain of three objects.
 */
abstract class DenseMap<K, V> {
  private static final int[] NO_INDEX = {0};
  private static final Object[] NO_PAIRS = {};

  /** Each key, and then its value. Those that were removed leave nulls, until it is full. */
  private @Nullable Object[] pairs = NO_PAIRS;

  /**
   * As long as {@link #pairs}, and so at most half full. A slot holds the high bits of a hash and,
   * in the low ones, the number of a pair from 1.
   */
  private int[] index = NO_INDEX;

  private int used;
  private int size;

  /** The value of this key, if it has one. */
  public final @Nullable V find(K key) {
    int pair = pairOf(key);
    return pair < 0 ? null : valueAt(pair);
  }

  /** The entries, in the order of their arrival. */
  public final Map<K, V> entries() {
    return new View();
  }

  final int size() {
    return size;
  }

  /** Adds a key that it does not have. */
  final void add(K key, V value) {
    if (2 * used == pairs.length) {
      rebuild();
    }
    append(key, value);
    size++;
  }

  /** Removes a key that it has. An iteration can go on afterwards. */
  final void remove(K key) {
    int pair = pairOf(key);
    pairs[2 * pair] = null;
    pairs[2 * pair + 1] = null;
    size--;
  }

  final void removeAll() {
    pairs = NO_PAIRS;
    index = NO_INDEX;
    used = 0;
    size = 0;
  }

  private int pairOf(Object key) {
    int hash = hash(key);
    int mask = index.length - 1;
    for (int slot = hash & mask; index[slot] != 0; slot = (slot + 1) & mask) {
      int pair = (index[slot] & mask) - 1;
      if (((index[slot] ^ hash) & ~mask) == 0
          && (key == pairs[2 * pair] || key.equals(pairs[2 * pair]))) {
        return pair;
      }
    }
    return -1;
  }

  private void append(Object key, @Nullable Object value) {
    int hash = hash(key);
    int mask = index.length - 1;
    int slot = hash & mask;
    while (index[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    pairs[2 * used] = key;
    pairs[2 * used + 1] = value;
    index[slot] = (hash & ~mask) | ++used;
  }

  /** Closes the gaps, and makes room for at least a quarter more. */
  private void rebuild() {
    @Nullable Object[] old = pairs;
    int length = 4 * Integer.highestOneBit(Math.max(1, size + size / 4));
    pairs = new Object[length];
    index = new int[length];
    used = 0;
    for (int at = 0; at < old.length; at += 2) {
      Object key = old[at];
      if (key != null) {
        append(key, old[at + 1]);
      }
    }
  }

  private static int hash(Object key) {
    int mixed = key.hashCode() * 0x9E3779B9;
    return mixed ^ (mixed >>> 16);
  }

  @SuppressWarnings("unchecked") // only add puts anything there
  private K keyAt(int pair) {
    return (K) requireNonNull(pairs[2 * pair]);
  }

  @SuppressWarnings("unchecked") // only add puts anything there
  private V valueAt(int pair) {
    return (V) requireNonNull(pairs[2 * pair + 1]);
  }

  private final class Entries implements Iterator<Map.Entry<K, V>> {
    private int pair;

    @Override
    public boolean hasNext() {
      while (pair < used && pairs[2 * pair] == null) {
        pair++;
      }
      return pair < used;
    }

    @Override
    public Map.Entry<K, V> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return Map.entry(keyAt(pair), valueAt(pair++));
    }
  }

  private final class View extends AbstractMap<K, V> {
    @Override
    public boolean containsKey(Object key) {
      return pairOf(key) >= 0;
    }

    @Override
    public @Nullable V get(Object key) {
      int pair = pairOf(key);
      return pair < 0 ? null : valueAt(pair);
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public Iterator<Entry<K, V>> iterator() {
          return new Entries();
        }

        @Override
        public int size() {
          return size;
        }
      };
    }
  }
}
