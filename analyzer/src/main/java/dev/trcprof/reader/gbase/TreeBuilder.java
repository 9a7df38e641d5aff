package dev.trcprof.reader.gbase;

import static java.util.Objects.requireNonNull;

import dev.trcprof.event.Step;
import dev.trcprof.input.Ledger;
import dev.trcprof.input.Line;
import dev.trcprof.model.Operation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Nests the steps of one statement as their lines arrive. A finished step waits in a row until a
 * step that holds it ends; those that are left at the end are the roots.
 */
final class TreeBuilder {
  /** Further lines are copied, so that a long statement does not keep its input alive. */
  private static final int MAX_VIEWED_LINES = 256;

  /** A snapshot this long before a short step still tells where its counters started. */
  private static final long MAX_UNSEEN_MICROS = 100_000;

  private final TreeLimits limits;
  private final TraceClock clock;
  private final StatementCounters counters;
  private final long firstLine;
  private final Notes notes;
  private final List<Span> open = new ArrayList<>();
  private final List<Span> finished = new ArrayList<>();
  private int bars;
  private int steps;
  private boolean unfinished;

  TreeBuilder(Ledger ledger, TraceClock clock, StatementCounters counters, long firstLine) {
    this.limits = new TreeLimits(ledger);
    this.notes = new Notes(limits);
    this.clock = clock;
    this.counters = counters;
    this.firstLine = firstLine;
  }

  boolean isEmpty() {
    return steps == 0;
  }

  /** Whether a step was still open at {@link #finish}. */
  boolean isUnfinished() {
    return unfinished;
  }

  /** Whether the record belongs to a step that began and has not ended. */
  boolean isInsideStep(TraceRecord record) {
    for (Span span : open) {
      boolean goesOn =
          span.message.phase() == record.message.phase()
              && !(record.kind() == Message.Kind.BEGIN
                  && Nesting.isSameStep(span.message, record.message));
      if (span.begun && (span.bars < record.bars || (span.bars == record.bars && goesOn))) {
        return true;
      }
    }
    return false;
  }

  void take(TraceRecord record) {
    Message.Kind kind = record.kind();
    if (record.isByWorker() || (kind != Message.Kind.BEGIN && kind != Message.Kind.END)) {
      addDetail(record);
    } else if (kind == Message.Kind.BEGIN) {
      begin(record);
    } else {
      end(record);
    }
  }

  void note(Line line) {
    Span running = innermost();
    notes.add(line, running == null || running.isNestedQuery() ? null : running.step);
  }

  /** The roots. Steps that are still open run to the last record. */
  List<Span> finish() {
    while (!open.isEmpty()) {
      unfinished |= abandonInnermost();
    }
    if (!finished.isEmpty()) {
      notes.giveTo(finished.get(finished.size() - 1).step);
    }
    return finished;
  }

  private void begin(TraceRecord record) {
    enterQueryOf(record);
    for (int at = open.size() - 1; at >= 0 && !open.get(at).isNestedQuery(); at--) {
      if (Nesting.isSameStep(open.get(at).message, record.message)) {
        abandonFrom(at);
      }
    }
    Span span = open(record, record.message, counters.current());
    if (span != null) {
      span.begun = true;
      span.describe(record);
      if (span.step.rows() != Step.UNKNOWN) {
        span.details(limits).quote(span.step.line());
      }
    }
  }

  private void end(TraceRecord record) {
    enterQueryOf(record);
    int at = open.size() - 1;
    while (at >= 0
        && !open.get(at).isNestedQuery()
        && !Nesting.ends(record, open.get(at), clock.nowMicros())) {
      at--;
    }
    if (at >= 0 && !open.get(at).isNestedQuery()) {
      abandonFrom(at + 1);
      end(open.remove(at), record);
    } else if (!record.isTimed()) {
      note(record.line);
    } else if (limits.admitStep(steps, record)) {
      end(newSpan(record, record.message, counters.previous()), record);
    }
  }

  private void end(Span span, TraceRecord record) {
    if (record.isTimed()) {
      if (!span.begun) {
        reachBack(span, record);
      }
      clock.passStep(record, span.startMicros);
      span.startMicros = clock.nowMicros() - record.usedMicros;
    }
    if (record.isTimed() || !span.message.isKnown()) {
      span.message = record.message;
      span.step.reportedBy(record.message.name(), held(record.line));
    }
    span.describe(record);
    span.endMicros = clock.nowMicros();
    span.after = counters.current();
    close(span, finished.size());
  }

  /** Makes a step with no BEGIN line start where the earliest step that it holds does. */
  private void reachBack(Span span, TraceRecord record) {
    Span parent = innermost();
    int floor = parent == null ? 0 : parent.firstChild;
    long now = clock.nowMicros();
    span.startMicros = span.firstChild < finished.size() ? span.startMicros : now;
    while (span.firstChild > floor
        && Nesting.holds(record, now, finished.get(span.firstChild - 1))) {
      Span earliest = finished.get(--span.firstChild);
      span.before = earliest.before;
      span.startMicros = earliest.startMicros;
    }
    // Steps that were filtered out may have run since the last snapshot, and have had their share.
    long unseenMicros = now - record.usedMicros - span.before.micros();
    span.measured = unseenMicros <= Math.max(record.usedMicros, MAX_UNSEEN_MICROS);
  }

  private void addDetail(TraceRecord record) {
    Span owner = record.message.isKnown() ? ownerOf(record) : innermost();
    if (owner != null) {
      owner.peaks.take(record);
      owner.details(limits).take(record, held(record.line), counters.current());
    }
    if (!record.message.isKnown()) {
      note(record.line);
    } else if (record.isTimed() && !record.isByWorker()) {
      end(record);
    }
  }

  /** The open phase that a detail is about. If its BEGIN line is missing, the detail opens it. */
  private @Nullable Span ownerOf(TraceRecord detail) {
    Phase phase = detail.message.phase();
    for (int at = open.size() - 1; at >= 0; at--) {
      Span span = open.get(at);
      Phase running = span.message.phase();
      // Rows are filtered in more phases than the scan.
      boolean filters = phase == Phase.SCAN && running != Phase.SMART_SCAN;
      if (span.isPhase() && span.bars >= detail.bars && (running == phase || filters)) {
        return span;
      }
    }
    enterQueryOf(detail);
    Span span = open(detail, Message.of(Message.Kind.BEGIN, phase), counters.previous());
    if (span != null) {
      span.startMicros = clock.nowMicros();
    }
    return span;
  }

  /** Opens and closes nested queries, until the innermost is the record's. */
  private void enterQueryOf(TraceRecord record) {
    while (bars > record.bars) {
      abandonInnermost();
    }
    if (bars > 0 && bars == record.bars && startsAnotherQuery(record)) {
      while (bars == record.bars) {
        abandonInnermost();
      }
    }
    while (bars < record.bars) {
      Span query = open(record, Span.NESTED_QUERY, counters.previous());
      if (query == null) {
        return;
      }
      query.step.mark(Operation.Trait.SYNTHETIC);
      bars++;
    }
  }

  /** A smart scan comes first in a query, so after any other phase it opens the next one. */
  private boolean startsAnotherQuery(TraceRecord record) {
    Span span = requireNonNull(innermost());
    if (record.message.phase() != Phase.SMART_SCAN || !span.isNestedQuery()) {
      return false;
    }
    for (int at = finished.size() - 1; at >= span.firstChild; at--) {
      if (finished.get(at).isPhase()) {
        return true;
      }
    }
    return false;
  }

  private void abandonFrom(int depth) {
    while (open.size() > depth) {
      abandonInnermost();
    }
  }

  /** Closes a step that no line ends. Returns whether it was still running. */
  private boolean abandonInnermost() {
    Span span = open.remove(open.size() - 1);
    if (span.isNestedQuery()) {
      closeQuery(span);
      return false;
    }
    // If a later phase ran, this one had ended, and only its END line is missing.
    int next = span.firstChild;
    while (next < finished.size() && !finished.get(next).isPhase()) {
      next++;
    }
    boolean running = next == finished.size();
    if (!span.begun && next > span.firstChild) {
      span.startMicros = Math.min(span.startMicros, finished.get(span.firstChild).startMicros);
    }
    span.endMicros =
        Math.max(span.startMicros, running ? clock.nowMicros() : finished.get(next).startMicros);
    span.after = running ? counters.current() : finished.get(next).before;
    if (running) {
      span.step.mark(Operation.Trait.UNFINISHED);
    }
    close(span, next);
    return running;
  }

  private void closeQuery(Span query) {
    bars--;
    if (query.firstChild < finished.size()) {
      Span first = finished.get(query.firstChild);
      Span last = finished.get(finished.size() - 1);
      query.startMicros = Math.min(first.startMicros, last.startMicros);
      query.before = first.before;
      query.measured = first.measured;
      query.endMicros = last.endMicros;
      query.after = last.after;
      close(query, finished.size());
    }
  }

  /** Puts a step in the place of its children, which end before {@code childrenEnd}. */
  private void close(Span span, int childrenEnd) {
    List<Span> children = List.of();
    if (span.firstChild < childrenEnd) {
      children = new ArrayList<>(childrenEnd - span.firstChild);
      for (int at = span.firstChild; at < childrenEnd; at++) {
        // The time of a child that is too deep to keep becomes its parent's own.
        if (limits.admitChild(finished.get(at))) {
          children.add(finished.get(at));
        }
      }
      finished.subList(span.firstChild, childrenEnd).clear();
    }
    span.close(children);
    finished.add(Math.min(span.firstChild, childrenEnd), span);
  }

  private @Nullable Span open(TraceRecord record, Message message, Snapshot before) {
    if (!limits.admitOpen(open.size(), record) || !limits.admitStep(steps, record)) {
      return null;
    }
    Span span = newSpan(record, message, before);
    open.add(span);
    return span;
  }

  private Span newSpan(TraceRecord record, Message message, Snapshot before) {
    steps++;
    Span span = new Span(message, held(record.line), record.bars, before, finished.size());
    if (!span.isNestedQuery()) {
      notes.giveTo(span.step);
    }
    return span;
  }

  private @Nullable Span innermost() {
    return open.isEmpty() ? null : open.get(open.size() - 1);
  }

  private Line held(Line line) {
    return line.number() - firstLine > MAX_VIEWED_LINES ? line.copy() : line;
  }
}
