package dev.trcprof.reader.gbase;

import dev.trcprof.event.Counters;
import dev.trcprof.model.Counter;

/** The highest that each gauge stood. */
final class Peaks {
  private long tempBytes = TraceRecord.ABSENT;
  private long dataHeapBytes;
  private long largeHeapBytes;

  void take(TraceRecord record) {
    tempBytes = Math.max(tempBytes, record.readings.tempBytes());
    dataHeapBytes = Math.max(dataHeapBytes, record.readings.dataHeapBytes());
    largeHeapBytes = Math.max(largeHeapBytes, record.readings.largeHeapBytes());
  }

  void take(Peaks other) {
    tempBytes = Math.max(tempBytes, other.tempBytes);
    dataHeapBytes = Math.max(dataHeapBytes, other.dataHeapBytes);
    largeHeapBytes = Math.max(largeHeapBytes, other.largeHeapBytes);
  }

  boolean areKnown() {
    return tempBytes != TraceRecord.ABSENT;
  }

  void writeTo(Counters counters) {
    if (areKnown()) {
      counters.set(Counter.PEAK_TEMP_BYTES, tempBytes);
      counters.set(Counter.DATA_HEAP_BYTES, dataHeapBytes);
      counters.set(Counter.LARGE_HEAP_BYTES, largeHeapBytes);
    }
  }
}
