package dev.trcprof.reader.gbase;

import dev.trcprof.event.Context;
import dev.trcprof.event.WallClock;
import dev.trcprof.input.Ledger;
import dev.trcprof.reader.TraceReader;

/**
 * The time since a source began. It never goes back: where the server's clock does, it carries on
 * from where it was. In a trace with no clock, the steps' own times move it.
 */
final class TraceClock {
  /** Workers write their lines a little out of order. */
  private static final long JITTER_MICROS = 1_000_000;

  private long nowMicros;
  private long originMicros;
  private boolean anchored;
  private long lostAtMicros = Long.MIN_VALUE;
  private long earliestMicros = Long.MAX_VALUE;
  private long latestMicros = Long.MIN_VALUE;

  long nowMicros() {
    return nowMicros;
  }

  /** See {@link Context#wallOffsetMicros}. */
  long wallOffsetMicros() {
    return anchored ? originMicros : Context.NO_CLOCK;
  }

  boolean jumpsAt(TraceRecord record) {
    long step = record.readings.clockMicros() - originMicros - nowMicros;
    return anchored && record.isDated() && (step < -JITTER_MICROS || step > TraceReader.MAX_MICROS);
  }

  /** The next record's clock has no bearing on the last one's. */
  void release() {
    anchored = false;
  }

  /** Moves to a record. After a release, {@code leadMicros} pass before it. */
  void moveTo(TraceRecord record, long leadMicros) {
    if (record.isDated()) {
      if (!anchored) {
        originMicros = record.readings.clockMicros() - nowMicros - leadMicros;
        anchored = true;
      }
      nowMicros = Math.max(nowMicros, record.readings.clockMicros() - originMicros);
      earliestMicros = Math.min(earliestMicros, record.readings.clockMicros());
      latestMicros = Math.max(latestMicros, record.readings.clockMicros());
    }
  }

  /** The server's clock was set while a statement ran, so it is not known how much time passed. */
  void lostTime() {
    lostAtMicros = nowMicros;
  }

  /** Lets a step's own time move the clock, where the server's clock did not measure it. */
  void passStep(TraceRecord end, long startMicros) {
    long missingMicros = Math.max(0, startMicros + end.usedMicros - nowMicros);
    if (!end.isDated() || lostAtMicros >= startMicros) {
      nowMicros += missingMicros;
      originMicros -= end.isDated() ? missingMicros : 0;
    }
  }

  void writePeriodTo(Ledger ledger) {
    if (earliestMicros <= latestMicros) {
      ledger.period(WallClock.time(earliestMicros), WallClock.time(latestMicros));
    }
  }
}
