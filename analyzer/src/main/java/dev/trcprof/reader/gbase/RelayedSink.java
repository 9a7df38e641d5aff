package dev.trcprof.reader.gbase;

import dev.trcprof.event.Sql;
import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.input.Lines;
import dev.trcprof.reader.ReaderContext;
import dev.trcprof.reader.Relay;
import dev.trcprof.sql.StatementKeys;
import org.jspecify.annotations.Nullable;

/**
 * Lets a tracker work on a thread of its own, until something needs its answer. The scanner's
 * thread has less to do, so it tells which statement a text is.
 */
final class RelayedSink implements RecordSink, AutoCloseable {
  private final SessionTracker tracker;
  private final StatementKeys keys;
  private final Ledger ledger;
  private final Relay<Object> relay;
  private @Nullable StatementText text;

  RelayedSink(Lines lines, Ledger ledger, ReaderContext context) {
    this.ledger = ledger;
    keys = context.keys();
    tracker = new SessionTracker(context, lines.origin().name(), ledger);
    relay = new Relay<>(lines, this::deliver, context.spareCore());
  }

  @Override
  public void record(TraceRecord record) {
    endText();
    relay.accept(record);
  }

  @Override
  public void bodyLine(Body body, Line line) {
    if (body != Body.SQL) {
      relay.accept(line);
    } else if (text != null) {
      text.add(line);
    } else if (!line.isBlank()) {
      text = new StatementText(line);
    }
  }

  @Override
  public boolean text(Line line) {
    return drained().text(line);
  }

  @Override
  public void nextSession() {
    drained().nextSession();
  }

  @Override
  public void end() {
    drained().end();
  }

  @Override
  public void close() {
    relay.close();
  }

  private void endText() {
    if (text != null) {
      Sql sql = text.identify(keys, ledger);
      text = null;
      if (sql != null) {
        relay.accept(sql);
      }
    }
  }

  private SessionTracker drained() {
    endText();
    relay.drain();
    return tracker;
  }

  private void deliver(Object item) {
    if (item instanceof TraceRecord record) {
      tracker.record(record);
    } else if (item instanceof Sql sql) {
      tracker.sql(sql);
    } else {
      tracker.summaryLine((Line) item);
    }
  }
}
