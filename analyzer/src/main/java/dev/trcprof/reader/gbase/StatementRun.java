package dev.trcprof.reader.gbase;

import dev.trcprof.event.Context;
import dev.trcprof.event.Counters;
import dev.trcprof.event.Execution;
import dev.trcprof.event.Sql;
import dev.trcprof.event.Step;
import dev.trcprof.event.StepTree;
import dev.trcprof.input.Ledger;
import dev.trcprof.model.Counter;
import dev.trcprof.model.Problem;
import dev.trcprof.model.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One execution, while its records arrive. */
final class StatementRun {
  final TraceRecord first;
  final Context context;
  final long firstMicros;
  final StatementCounters counters;
  final TreeBuilder tree;
  @Nullable Sql sql;

  private final Ledger ledger;
  private final TraceClock clock;

  /** Absent if a {@code SQL Statement:} line began it, and so the next one will end it. */
  private final @Nullable PhaseOrder order;

  private TraceRecord last;
  private boolean summarized;

  /** Whether the lines of an {@code Execution Plan:} are running, which may each have a prefix. */
  private boolean planning;

  /** See {@link StatementCounters} for {@code fromStart}. */
  StatementRun(
      TraceRecord first, Context context, boolean fromStart, TraceClock clock, Ledger ledger) {
    this.context = context;
    this.first = first;
    this.last = first;
    this.clock = clock;
    this.ledger = ledger;
    firstMicros = clock.nowMicros();
    order = first.kind() == Message.Kind.STATEMENT ? null : new PhaseOrder();
    counters = new StatementCounters(first, firstMicros, fromStart);
    tree = new TreeBuilder(ledger, clock, counters, first.line.number());
  }

  /** Whether its first record says that a statement begins. */
  boolean isAnnounced() {
    return order == null;
  }

  boolean isSummarized() {
    return summarized;
  }

  TraceRecord last() {
    return last;
  }

  /** Whether a record belongs to another statement. */
  boolean endsBefore(TraceRecord record) {
    Message.Kind kind = record.kind();
    if (kind == Message.Kind.STATEMENT) {
      return true;
    }
    boolean starts = kind == Message.Kind.QUERY_START && record.bars == 0;
    boolean works = record.message.isWork() && (record.message.isKnown() || !summarized);
    if (!starts && !works) {
      return false;
    }
    if (order == null) {
      return summarized && counters.fallsAt(record);
    }
    if (summarized || counters.fallsAt(record) || (starts && !tree.isEmpty())) {
      return true;
    }
    boolean sameCounters =
        record.message.phase() == Phase.SMART_SCAN && counters.carriesOnAt(record);
    return order.restartsAt(record) && !sameCounters && !tree.isInsideStep(record);
  }

  void take(TraceRecord record) {
    last = record;
    counters.take(record, clock.nowMicros());
    if (order != null) {
      order.take(record);
    }
    if (summarized && !record.message.isKnown()) {
      tree.note(record.line);
      return;
    }
    Message.Kind kind = record.kind();
    planning = kind == Message.Kind.PLAN || (planning && kind == Message.Kind.NOTE);
    if (planning) {
      return;
    }
    summarized = kind == Message.Kind.SUMMARY && record.bars == 0;
    if (!record.message.isKnown()) {
      ledger.problem(Problem.Code.UNKNOWN_MESSAGE, record.line.number());
    }
    if (record.message.isWork() || kind == Message.Kind.NOTE) {
      tree.take(record);
    }
  }

  /** The execution of these finished steps. The ledger learns what the trace held of it. */
  Execution toExecution(List<Span> roots, long startMicros, TextlessStatements textless) {
    List<Step> steps = new ArrayList<>(roots.size());
    roots.forEach(root -> steps.add(root.step));
    StepTree plan = steps.isEmpty() ? null : new StepTree(steps);
    if (isAnnounced()) {
      ledger.recorded(Source.Feature.BOUNDARIES);
    } else {
      ledger.problem(Problem.Code.BOUNDARIES_INFERRED, first.line.number());
    }
    if (sql != null) {
      ledger.recorded(Source.Feature.SQL_TEXT);
    }
    if (plan != null) {
      ledger.recorded(Source.Feature.PLANS);
    }
    Counters totals = counters.totals();
    if (totals.has(Counter.DC_HITS)) {
      ledger.recorded(Source.Feature.COUNTERS);
    }
    Sql statement = sql == null ? textless.next(plan) : sql;
    return Execution.ofSteps(
        statement, context, startMicros, first.line, totals, plan, tree.isUnfinished());
  }
}
