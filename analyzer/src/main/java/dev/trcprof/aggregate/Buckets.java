package dev.trcprof.aggregate;

import dev.trcprof.collect.Tally;
import dev.trcprof.model.Load;
import java.util.Arrays;

/**
 * Amounts along the wall clock, in memory for only the stretch that holds any. Bucket {@code n}
 * starts at {@code n} times the width, and each width is a multiple of the narrower ones, so that
 * neither widening nor merging has to split a bucket.
 */
final class Buckets implements Tally<Buckets> {
  private long widthMicros;
  private long first;
  private long[] values = {};
  private long total;

  // What the latest bucket has got since it was last written to the array, which is seldom in
  // cache.
  private long latest;
  private long latestAmount;

  /** Adds to one bucket. The width never falls from one call to the next. */
  void add(long widthMicros, long bucket, long amount) {
    if (amount == 0) {
      return;
    }
    if (widthMicros != this.widthMicros) {
      widen(widthMicros);
    }
    if (bucket != latest) {
      writeLatest();
      latest = bucket;
    }
    latestAmount += amount;
    total += amount;
  }

  @Override
  public long micros() {
    return total;
  }

  @Override
  public void merge(Buckets later) {
    later.writeLatest();
    long wide = Math.max(widthMicros, later.widthMicros);
    for (int i = 0; i < later.values.length; i++) {
      add(wide, Math.floorDiv((later.first + i) * later.widthMicros, wide), later.values[i]);
    }
  }

  /** Its values in buckets of this width, which count from {@code origin}. */
  Load.Series toSeries(long widthMicros, long origin) {
    widen(widthMicros);
    int from = 0;
    int to = values.length;
    while (to > from && values[to - 1] == 0) {
      to--;
    }
    while (from < to && values[from] == 0) {
      from++;
    }
    return new Load.Series(
        from == to ? 0 : (int) (first + from - origin),
        Arrays.stream(values, from, to).boxed().toList());
  }

  /** Each amount moves to the left, or stays. */
  private void widen(long wider) {
    writeLatest();
    long widerFirst = Math.floorDiv(first * widthMicros, wider);
    for (int i = 0; i < values.length; i++) {
      long amount = values[i];
      values[i] = 0;
      values[(int) (Math.floorDiv((first + i) * widthMicros, wider) - widerFirst)] += amount;
    }
    first = widerFirst;
    widthMicros = wider;
  }

  private void writeLatest() {
    if (latestAmount != 0) {
      if (latest < first || latest - first >= values.length) {
        reach(latest);
      }
      values[(int) (latest - first)] += latestAmount;
      latestAmount = 0;
    }
  }

  private void reach(long bucket) {
    if (values.length == 0) {
      first = bucket;
    }
    int before = (int) Math.max(0, first - bucket);
    int length = before > 0 ? before + values.length : (int) (bucket - first) * 3 / 2 + 1;
    long[] longer = new long[length];
    System.arraycopy(values, 0, longer, before, values.length);
    values = longer;
    first -= before;
  }
}
