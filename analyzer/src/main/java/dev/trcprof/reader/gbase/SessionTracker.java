package dev.trcprof.reader.gbase;

import dev.trcprof.event.Context;
import dev.trcprof.event.Execution;
import dev.trcprof.event.SessionKey;
import dev.trcprof.event.Sql;
import dev.trcprof.event.TraceListener;
import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.model.Problem;
import dev.trcprof.model.SkippedInput;
import dev.trcprof.reader.NotATraceException;
import dev.trcprof.reader.ReaderContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides a source's records into sessions and statements. */
final class SessionTracker {
  private final Ledger ledger;
  private final TraceClock clock = new TraceClock();
  private final TraceListener listener;
  private final long thinkMicros;
  private final String source;
  private final Slicer slicer;
  private final TextlessStatements textless = new TextlessStatements();
  private int sessions;

  /** The context of the session's latest statement, if it has had one. */
  private @Nullable Context context;

  private HeaderLines header = new HeaderLines();
  private @Nullable StatementRun run;
  private boolean hasHeader;
  private boolean hasRecords;

  /** The line at which the first session that is cut off ends, or 0. */
  private long firstCut;

  /** Whether this session's statements end with a summary, so that one without is cut off. */
  private boolean summarizes;

  /** Whether some have neither a step nor a summary, so that one more such proves nothing. */
  private boolean hasBareStatements;

  SessionTracker(ReaderContext reader, String source, Ledger ledger) {
    listener = reader.listener();
    thinkMicros = reader.thinkMicros();
    this.source = source;
    this.ledger = ledger;
    slicer = new Slicer(listener, ledger);
  }

  void record(TraceRecord record) {
    boolean jumps = clock.jumpsAt(record);
    if (jumps) {
      ledger.problem(Problem.Code.CLOCK_JUMP, record.line.number());
      clock.release();
    }
    StatementRun current = run;
    long previousMicros = clock.nowMicros();
    if (current == null || current.endsBefore(record) || (jumps && !current.isAnnounced())) {
      boolean fromStart = (current != null && !jumps) || !record.message.isWork();
      endStatement();
      clock.moveTo(record, Math.max(0, record.usedMicros));
      context = contextFrom(clock.nowMicros() - Math.max(0, record.usedMicros));
      current = new StatementRun(record, context, fromStart, clock, ledger);
      run = current;
      hasRecords = true;
      header.close();
    } else {
      clock.moveTo(record, 0);
      if (jumps) {
        clock.lostTime();
      }
    }
    Readings before = current.last().readings;
    current.take(record);
    if (record.hasGauges() && record.isDated()) {
      long reads = current.counters.latestReads();
      if (reads > 0 || record == current.first || !record.readings.hasSizesOf(before)) {
        listener.gauges(
            record.readings.toGauges(current.context, previousMicros, clock.nowMicros(), reads));
      }
    }
  }

  /** Takes a line that is no record, and says whether it belongs to a header. */
  boolean text(Line line) {
    if (run != null && HeaderLines.opensHeader(line)) {
      nextSession();
    }
    return header.take(line);
  }

  void sql(Sql sql) {
    if (run != null) {
      run.sql = sql;
    }
  }

  void summaryLine(Line line) {
    if (run != null) {
      run.tree.note(line);
    }
  }

  void nextSession() {
    StatementRun last = run;
    if (last != null) {
      boolean lacksSummary =
          !last.isSummarized()
              && (last.tree.isEmpty() ? last.isAnnounced() && !hasBareStatements : summarizes);
      endStatement();
      if (lacksSummary || last.tree.isUnfinished()) {
        cutAt(last.last().line.number());
      }
    }
    if (!hasHeader && header.isPresent()) {
      hasHeader = true;
      ledger.header(header.toHeader());
    }
    if (context != null) {
      listener.sessionEnd(context.session());
      context = null;
    }
    header = new HeaderLines();
    summarizes = false;
    hasBareStatements = false;
    clock.release();
  }

  void end() {
    if (!hasRecords) {
      if (!header.isPresent()) {
        throw new NotATraceException(SkippedInput.Reason.NOT_A_TRACE);
      }
      if (!header.isWhole()) {
        cutAt(1);
      }
    }
    nextSession();
    if (firstCut > 0 && !ledger.has(Problem.Code.TRUNCATED)) {
      ledger.problem(Problem.Code.TRUNCATED, firstCut);
    }
    clock.writePeriodTo(ledger);
  }

  /** The context of a statement that starts then. A long pause before it has ended a request. */
  private Context contextFrom(long startMicros) {
    Context next =
        context != null
            ? context
            : Context.of(SessionKey.within(source, sessions++, header.sessionId()));
    boolean paused = context == null || startMicros - slicer.slicedMicros() >= thinkMicros;
    return paused || next.wallOffsetMicros() != clock.wallOffsetMicros()
        ? next.inRequest(next.request() + (paused ? 1 : 0)).withWallOffset(clock.wallOffsetMicros())
        : next;
  }

  private void endStatement() {
    if (run != null) {
      summarizes |= run.isSummarized() && !run.tree.isEmpty();
      hasBareStatements |= !run.isSummarized() && run.tree.isEmpty() && run.isAnnounced();
      report(run);
      run = null;
    }
  }

  private void report(StatementRun ended) {
    List<Span> roots = ended.tree.finish();
    if (roots.isEmpty() && !ended.isAnnounced()) {
      return; // the tail of a statement that is not in the input
    }
    Execution execution = ended.toExecution(roots, slicer.idleBefore(ended, roots), textless);
    slicer.slice(execution, roots, clock.nowMicros(), ended.last().quotableLine());
    listener.execution(execution);
  }

  private void cutAt(long line) {
    firstCut = firstCut == 0 ? line : firstCut;
  }
}
