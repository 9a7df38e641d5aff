package dev.trcprof.reader.gbase;

import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.model.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ticket often shows a filtered listing, and then goes back to one step in full. This puts such
 * excerpts in their places. It holds back only the first records of a session, and none once a line
 * about a statement shows that the trace is not filtered.
 */
final class Excerpts implements RecordSink {
  private static final int MAX_RECORDS = 1_000;

  private final RecordSink next;
  private final Ledger ledger;
  private final List<TraceRecord> held = new ArrayList<>();
  private boolean holding = true;

  Excerpts(RecordSink next, Ledger ledger) {
    this.next = next;
    this.ledger = ledger;
  }

  @Override
  public void record(TraceRecord record) {
    if (!holding) {
      next.record(record);
      return;
    }
    held.add(record);
    boolean inStep = record.message.isWork() || record.kind() == Message.Kind.NOTE;
    if (!inStep || !record.isDated() || held.size() == MAX_RECORDS) {
      release();
    }
  }

  @Override
  public boolean text(Line line) {
    if (!held.isEmpty() && HeaderLines.opensHeader(line)) {
      release();
    }
    return next.text(line);
  }

  @Override
  public void bodyLine(Body body, Line line) {
    next.bodyLine(body, line);
  }

  @Override
  public void nextSession() {
    release();
    next.nextSession();
  }

  @Override
  public void end() {
    release();
    next.end();
  }

  private void release() {
    holding = false;
    List<TraceRecord> listing = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= held.size(); to++) {
      if (to == held.size()
          || held.get(to).readings.clockMicros() < held.get(to - 1).readings.clockMicros()) {
        List<TraceRecord> excerpt = held.subList(from, to);
        List<TraceRecord> merged = merged(listing, excerpt);
        if (merged == null) {
          listing.addAll(excerpt);
        } else {
          listing = merged;
          ledger.problem(Problem.Code.EXCERPTS_MERGED, excerpt.get(0).line.number());
        }
        from = to;
      }
    }
    held.clear();
    listing.forEach(next::record);
  }

  /**
   * Null if the excerpt is not of the listing's steps, as that of another node is not: it must end
   * no other step, lie within the listing's time, and agree with its counters.
   */
  private static @Nullable List<TraceRecord> merged(
      List<TraceRecord> listing, List<TraceRecord> excerpt) {
    List<TraceRecord> merged = new ArrayList<>(listing);
    int place = listing.size();
    for (int i = excerpt.size() - 1; i >= 0; i--) {
      TraceRecord record = excerpt.get(i);
      while (place > 0
          && listing.get(place - 1).readings.clockMicros() > record.readings.clockMicros()) {
        place--;
      }
      int copy = place - 1;
      while (copy >= 0 && !listing.get(copy).saysTheSameAs(record)) {
        copy--;
      }
      if (copy >= 0) {
        place = copy;
      } else if (record.kind() == Message.Kind.END
          || place == listing.size()
          || record.readings.dcHits() > listing.get(place).readings.dcHits()
          || record.readings.dcReads() > listing.get(place).readings.dcReads()) {
        return null;
      } else {
        merged.add(place, record);
      }
    }
    return merged;
  }
}
