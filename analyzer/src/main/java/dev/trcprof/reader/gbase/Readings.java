package dev.trcprof.reader.gbase;

import dev.trcprof.event.Context;
import dev.trcprof.event.Gauges;

/**
 * The clock and the gauges that a line starts with. A run of lines that show the same shares one
 * instance. What they do not show is {@link TraceRecord#ABSENT}.
 *
 * @param clockMicros the server's wall clock, from 1970
 */
record Readings(
    long clockMicros,
    long dataHeapBytes,
    long largeHeapBytes,
    long tempBytes,
    long dcHits,
    long dcReads) {

  static Readings ofClock(long clockMicros) {
    long absent = TraceRecord.ABSENT;
    return new Readings(clockMicros, absent, absent, absent, absent, absent);
  }

  /** Whether it shows the same moment and the same sizes as another. */
  boolean hasSizesOf(Readings other) {
    return clockMicros == other.clockMicros
        && dataHeapBytes == other.dataHeapBytes
        && largeHeapBytes == other.largeHeapBytes
        && tempBytes == other.tempBytes;
  }

  /** Its gauges, with the DCs that were read in the stretch that it ends. */
  Gauges toGauges(Context context, long fromMicros, long toMicros, long reads) {
    return new Gauges(
        context, fromMicros, toMicros, dataHeapBytes, largeHeapBytes, tempBytes, reads);
  }
}
