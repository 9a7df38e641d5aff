package dev.trcprof.reader.gbase;

import dev.trcprof.input.Line;
import java.util.Arrays;

/** One decoded record. A number that it does not have is {@link #ABSENT}. */
final class TraceRecord {
  static final long ABSENT = -1;

  private static final long[] NO_FIGURES = {};

  final Line line;
  final Message message;

  /** How deep in nested queries it stands. */
  final int bars;

  final Readings readings;

  long worker = ABSENT;
  long usedMicros = ABSENT;

  /** The message's own numbers: see {@link Message.Kind}. */
  long[] figures = NO_FIGURES;

  TraceRecord(Line line, Message message, int bars, Readings readings) {
    this.line = line;
    this.message = message;
    this.bars = bars;
    this.readings = readings;
  }

  Message.Kind kind() {
    return message.kind();
  }

  boolean isDated() {
    return readings.clockMicros() != ABSENT;
  }

  boolean hasGauges() {
    return readings.dcHits() != ABSENT;
  }

  boolean isTimed() {
    return usedMicros != ABSENT;
  }

  boolean isByWorker() {
    return worker != ABSENT;
  }

  /** Whether the two are one record, perhaps wrapped or padded differently. */
  boolean saysTheSameAs(TraceRecord other) {
    return readings.equals(other.readings)
        && bars == other.bars
        && worker == other.worker
        && usedMicros == other.usedMicros
        && message.equals(other.message)
        && Arrays.equals(figures, other.figures);
  }

  /** Its line, without the text unless that is known to hold nothing private. */
  Line quotableLine() {
    return message.isKnown() ? line : line.withoutText();
  }
}
