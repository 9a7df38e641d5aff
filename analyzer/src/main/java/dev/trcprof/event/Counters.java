package dev.trcprof.event;

import dev.trcprof.model.Counter;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** Some {@link Counter}s with their values, held compactly and without boxing. */
public final class Counters {
  private static final Counter[] ALL = Counter.values();
  private static final long[] NO_VALUES = {};
  private static final int GROWTH = 7;
  private static final long FIRSTS =
      bits(Counter.ESTIMATED_ROWS, Counter.COST, Counter.OBJECT_ID, Counter.FIRST_ROWS);
  private static final long PEAKS =
      bits(
          Counter.MAX_ROWS,
          Counter.PEAK_TEMP_BYTES,
          Counter.DATA_HEAP_BYTES,
          Counter.LARGE_HEAP_BYTES,
          Counter.TABLES,
          Counter.MAX_KEPT_ROWS,
          Counter.DEGREE,
          Counter.BUFFER_BYTES,
          Counter.BUFFER_ROWS,
          Counter.TUPLE_BYTES,
          Counter.BLOCKS,
          Counter.MAX_BLOCK_ROWS,
          Counter.PAGE_ROWS,
          Counter.FORECAST_ROUNDS);

  /** One bit for each counter that is present. Their values stand in the order of these bits. */
  private long present;

  private long[] values = NO_VALUES;

  public boolean has(Counter counter) {
    return (present & bit(counter)) != 0;
  }

  /** The counter's value, or 0 if it is absent. */
  public long get(Counter counter) {
    return has(counter) ? values[index(counter)] : 0;
  }

  /** Sets a counter. Setting them in the enum's order is fastest. */
  public void set(Counter counter, long value) {
    int index = index(counter);
    if (!has(counter)) {
      int size = Long.bitCount(present);
      if (size == values.length) {
        values = size == 0 ? new long[GROWTH] : Arrays.copyOf(values, size + GROWTH);
      }
      for (int at = size; at > index; at--) {
        values[at] = values[at - 1];
      }
      present |= bit(counter);
    }
    values[index] = value;
  }

  /**
   * Takes in one more value, by adding it, keeping the peak or keeping the first, as suits the
   * counter.
   */
  public void fold(Counter counter, long value) {
    set(counter, has(counter) ? fold(bit(counter), get(counter), value) : value);
  }

  public void foldAll(Counters later) {
    int index = 0;
    for (long bits = later.present; bits != 0; bits &= bits - 1, index++) {
      if (present == later.present) {
        values[index] = fold(Long.lowestOneBit(bits), values[index], later.values[index]);
      } else {
        fold(ALL[Long.numberOfTrailingZeros(bits)], later.values[index]);
      }
    }
  }

  private static long fold(long bit, long earlier, long later) {
    if ((bit & PEAKS) != 0) {
      return Math.max(earlier, later);
    }
    return (bit & FIRSTS) != 0 ? earlier : earlier + later;
  }

  public Map<Counter, Long> toMap() {
    Map<Counter, Long> map = new EnumMap<>(Counter.class);
    for (long bits = present; bits != 0; bits &= bits - 1) {
      Counter counter = ALL[Long.numberOfTrailingZeros(bits)];
      map.put(counter, get(counter));
    }
    return map;
  }

  private int index(Counter counter) {
    return Long.bitCount(present & (bit(counter) - 1));
  }

  private static long bits(Counter... counters) {
    return Arrays.stream(counters).mapToLong(Counters::bit).sum();
  }

  @SuppressWarnings("EnumOrdinal") // a bit set, as in EnumSet
  private static long bit(Counter counter) {
    return 1L << counter.ordinal();
  }
}
