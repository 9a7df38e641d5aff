package dev.trcprof.reader.gbase;

import dev.trcprof.event.Counters;
import dev.trcprof.model.Counter;
import org.jspecify.annotations.Nullable;

/** Follows the gauges through one statement. */
final class StatementCounters {
  private final Peaks peaks = new Peaks();
  private Snapshot previous;
  private Snapshot current;
  private @Nullable Readings taken;
  private long dcHits;
  private long dcReads;
  private long tempBytes;

  /**
   * A counters for the statement of this first record.
   *
   * @param fromStart whether the counters are known to have started from zero just before it, which
   *     they have not in an excerpt
   */
  StatementCounters(TraceRecord first, long nowMicros, boolean fromStart) {
    boolean fresh = fromStart || first.readings.dcHits() + first.readings.dcReads() == 0;
    current = new Snapshot(nowMicros, first.hasGauges() && fresh, 0, 0, 0);
    previous = current;
    tempBytes = first.isTimed() ? 0 : Math.max(0, first.readings.tempBytes());
  }

  Snapshot current() {
    return current;
  }

  /** The snapshot at the record before the current one. */
  Snapshot previous() {
    return previous;
  }

  /** The DCs that are known to have been read since the record before the current one. */
  long latestReads() {
    return previous.counted() ? current.dcReads() - previous.dcReads() : 0;
  }

  /** Whether a DC counter is lower in this record, which proves another statement. */
  boolean fallsAt(TraceRecord record) {
    return record.hasGauges()
        && (record.readings.dcHits() < dcHits || record.readings.dcReads() < dcReads);
  }

  /** Whether this record takes over counters that another statement would have reset. */
  boolean carriesOnAt(TraceRecord record) {
    return dcHits + dcReads > 0
        && record.readings.dcHits() == dcHits
        && record.readings.dcReads() == dcReads;
  }

  @SuppressWarnings("ReferenceEquality") // a run of lines shares one instance
  void take(TraceRecord record, long nowMicros) {
    previous = current;
    if (record.readings == taken && nowMicros == previous.micros()) {
      return;
    }
    taken = record.readings;
    if (!record.hasGauges()) {
      current =
          new Snapshot(
              nowMicros, false, previous.dcHits(), previous.dcReads(), previous.tempRiseBytes());
      return;
    }
    current =
        new Snapshot(
            nowMicros,
            true,
            previous.dcHits() + Math.max(0, record.readings.dcHits() - dcHits),
            previous.dcReads() + Math.max(0, record.readings.dcReads() - dcReads),
            previous.tempRiseBytes() + Math.max(0, record.readings.tempBytes() - tempBytes));
    dcHits = record.readings.dcHits();
    dcReads = record.readings.dcReads();
    tempBytes = record.readings.tempBytes();
    peaks.take(record);
  }

  /** The figures of the whole statement. */
  Counters totals() {
    Counters totals = new Counters();
    if (peaks.areKnown()) {
      totals.set(Counter.DC_HITS, current.dcHits());
      totals.set(Counter.DC_READS, current.dcReads());
      totals.set(Counter.TEMP_BYTES, current.tempRiseBytes());
      peaks.writeTo(totals);
    }
    return totals;
  }
}
