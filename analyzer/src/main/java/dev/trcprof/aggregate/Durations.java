package dev.trcprof.aggregate;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.BitwiseLinearlyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.store.PaginatedStore;
import dev.trcprof.model.Latency;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The times of executions or requests: exact while they are few, and then in a sketch. */
final class Durations {
  private static final int MAX_EXACT = 32;
  private static final double ACCURACY = 0.01;

  /** The times that are not in the sketch. They go there together, which reads less memory. */
  private long[] latest = new long[1];

  private int waiting;
  private @Nullable DDSketch sketch;
  private long count;
  private long min = Long.MAX_VALUE;
  private long max;

  void add(long micros) {
    min = Math.min(min, micros);
    max = Math.max(max, micros);
    if (waiting == MAX_EXACT) {
      sketchOfAll();
    } else if (waiting == latest.length) {
      latest = Arrays.copyOf(latest, 2 * waiting);
    }
    latest[waiting++] = micros;
    count++;
  }

  void merge(Durations later) {
    if (later.sketch == null) {
      Arrays.stream(later.latest, 0, later.waiting).forEach(this::add);
      return;
    }
    sketchOfAll().mergeWith(later.sketchOfAll());
    count += later.count;
    min = Math.min(min, later.min);
    max = Math.max(max, later.max);
  }

  long count() {
    return count;
  }

  private DDSketch sketchOfAll() {
    if (sketch == null) {
      sketch = new DDSketch(new BitwiseLinearlyInterpolatedMapping(ACCURACY), PaginatedStore::new);
    }
    while (waiting > 0) {
      sketch.accept((double) latest[--waiting]);
    }
    return sketch;
  }

  @Nullable Latency toLatency() {
    return count == 0
        ? null
        : new Latency(min, percentile(50), percentile(90), percentile(95), percentile(99), max);
  }

  private long percentile(int percent) {
    long rank = (count * percent + 99) / 100 - 1;
    if (sketch == null) {
      Arrays.sort(latest, 0, waiting);
      return latest[(int) rank];
    }
    // Half a rank more, so that rounding in the sketch cannot pick the rank below.
    double quantile = Math.min(1, (rank + 0.5) / (count - 1));
    return Math.max(min, Math.min(max, Math.round(sketchOfAll().getValueAtQuantile(quantile))));
  }
}
