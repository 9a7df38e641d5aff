package dev.trcprof.reader.gbase;

import dev.trcprof.event.Counters;
import dev.trcprof.model.Counter;

/** Follows the gauges through one statement. */
final class StatementCounters {
  private final Peaks peaks = new Peaks();
  private Snapshot previous;
  private Snapshot current;

  /** The latest gauges, or what they are taken to have been before the first record. */
  private Readings latest;

  /**
   * The counters of the statement of this first record.
   *
   * @param fromStart whether the counters are known to have started from zero just before it, which
   *     they have not in an excerpt
   */
  StatementCounters(TraceRecord first, long nowMicros, boolean fromStart) {
    boolean fresh = fromStart || first.readings.dcHits() + first.readings.dcReads() == 0;
    current = new Snapshot(nowMicros, first.hasGauges() && fresh, 0, 0, 0);
    previous = current;
    long tempBytes = first.isTimed() ? 0 : Math.max(0, first.readings.tempBytes());
    latest = new Readings(TraceRecord.ABSENT, 0, 0, tempBytes, 0, 0);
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
    Readings next = record.readings;
    return record.hasGauges()
        && (next.dcHits() < latest.dcHits() || next.dcReads() < latest.dcReads());
  }

  /** Whether this record takes over counters that another statement would have reset. */
  boolean carriesOnAt(TraceRecord record) {
    Readings next = record.readings;
    return latest.dcHits() + latest.dcReads() > 0
        && next.dcHits() == latest.dcHits()
        && next.dcReads() == latest.dcReads();
  }

  @SuppressWarnings("ReferenceEquality") // a run of lines shares one instance
  void take(TraceRecord record, long nowMicros) {
    previous = current;
    Readings next = record.readings;
    if (!record.hasGauges()) {
      current =
          new Snapshot(
              nowMicros, false, previous.dcHits(), previous.dcReads(), previous.tempRiseBytes());
    } else if (next != latest || nowMicros != previous.micros() || !previous.counted()) {
      current =
          new Snapshot(
              nowMicros,
              true,
              previous.dcHits() + Math.max(0, next.dcHits() - latest.dcHits()),
              previous.dcReads() + Math.max(0, next.dcReads() - latest.dcReads()),
              previous.tempRiseBytes() + Math.max(0, next.tempBytes() - latest.tempBytes()));
      latest = next;
      peaks.take(record);
    }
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
