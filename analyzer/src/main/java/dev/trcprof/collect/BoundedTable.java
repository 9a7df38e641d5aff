package dev.trcprof.collect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tallies by key, in bounded memory. When it is full, the lightest quarter folds into one {@link
 * #rest()}, so that the heaviest entries stay and the totals are exact, and its {@link Limits} hear
 * of it. From then on a new key is on trial: it stays only if it soon outweighs the lightest entry
 * that was kept. A key that comes again after it was folded starts anew.
 */
public final class BoundedTable<K, V extends Tally<V>> extends DenseMap<K, V> {
  /** A trial lasts for so many more new keys: few enough that what fails it dies young. */
  private static final int MAX_ON_TRIAL = 256;

  private final Limits limits;
  private final Limit limit;
  private final Supplier<V> create;
  private @Nullable V rest;
  private @Nullable Deque<K> onTrial;
  private @Nullable Newcomers newcomers;
  private long lightestKept;
  // The key that was asked for last. Events mostly repeat.
  private @Nullable K lastKey;
  private @Nullable V last;

  BoundedTable(Limits limits, Limit limit, Supplier<V> create) {
    this.limits = limits;
    this.limit = limit;
    this.create = create;
  }

  /** The tally of this key, new if it has none. Asking for the same instance again is free. */
  public V of(K key) {
    if (last != null && (key == lastKey || (size() == 1 && key.equals(lastKey)))) {
      return last;
    }
    V tally = findOrCreate(key);
    lastKey = key;
    last = tally;
    return tally;
  }

  /**
   * The tally for an event that brings so much time, where an entry can do without its first few
   * light ones. Once the table has been full, a new key's events go straight to the rest until they
   * outweigh the lightest entry that was kept, which costs far less than a trial.
   */
  public V of(K key, long micros) {
    if (onTrial == null || find(key) != null) {
      return of(key);
    }
    newcomers = newcomers == null ? new Newcomers() : newcomers;
    int hash = key.hashCode();
    boolean known = newcomers.knows(hash);
    if (newcomers.add(hash, micros) > lightestKept) {
      return of(key);
    }
    limits.dropped(limit, known ? 0 : 1, micros);
    return requireNonNull(rest);
  }

  private V findOrCreate(K key) {
    V tally = find(key);
    if (tally == null) {
      tally = create.get();
      put(key, tally);
    }
    return tally;
  }

  /** The sum of the entries that were folded, if any were. */
  public @Nullable V rest() {
    return rest;
  }

  /** The entries, heaviest first, and in the order of their arrival where they weigh the same. */
  public List<Map.Entry<K, V>> heaviestFirst() {
    return entries().entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().micros()))
        .toList();
  }

  /** Every tally, the {@link #rest()} included: what a total is the sum of. */
  public Stream<V> all() {
    return Stream.concat(entries().values().stream(), Stream.ofNullable(rest));
  }

  /** The time of {@link #all} tallies. */
  public long micros() {
    long micros = rest == null ? 0 : rest.micros();
    for (V tally : entries().values()) {
      micros += tally.micros();
    }
    return micros;
  }

  /** Lets go of every entry. */
  public void clear() {
    removeAll();
    rest = null;
    onTrial = null;
    last = null;
  }

  /** Takes in a table, and empties it: a tally that stays may refer to its collector. */
  public void merge(BoundedTable<K, V> later) {
    later
        .entries()
        .forEach(
            (key, tally) -> {
              V known = find(key);
              if (known == null) {
                put(key, tally);
              } else {
                known.merge(tally);
              }
            });
    if (later.rest != null) {
      fold(later.rest);
    }
    later.clear();
  }

  private void put(K key, V tally) {
    if (onTrial != null && onTrial.size() >= Math.min(MAX_ON_TRIAL, limit.capacity() / 8)) {
      endTrial(onTrial.remove());
    }
    if (size() >= limit.capacity()) {
      foldLightestQuarter();
    }
    add(key, tally);
    if (onTrial != null) {
      onTrial.add(key);
    }
  }

  private void endTrial(K key) {
    V tally = requireNonNull(find(key));
    long micros = tally.micros();
    if (micros <= lightestKept) {
      remove(key);
      fold(tally);
      limits.dropped(limit, 1, micros);
      last = null;
    }
  }

  private void foldLightestQuarter() {
    long[] weights = entries().values().stream().mapToLong(Tally::micros).toArray();
    long[] sorted = weights.clone();
    Arrays.sort(sorted);
    int quarter = sorted.length / 4;
    lightestKept = sorted[quarter];
    onTrial = new ArrayDeque<>();
    long tiesToKeep =
        Arrays.stream(sorted, quarter, sorted.length).filter(w -> w == lightestKept).count();
    Iterator<Map.Entry<K, V>> entries = entries().entrySet().iterator();
    for (long weight : weights) {
      Map.Entry<K, V> entry = entries.next();
      if (weight < lightestKept || (weight == lightestKept && tiesToKeep-- <= 0)) {
        remove(entry.getKey());
        fold(entry.getValue());
      }
    }
    limits.dropped(limit, quarter, Arrays.stream(sorted, 0, quarter).sum());
    last = null;
  }

  private void fold(V tally) {
    if (rest == null) {
      rest = create.get();
    }
    rest.merge(tally);
  }
}
